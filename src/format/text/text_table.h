/* Tables that hold texts, such as a CSV file of posts. `text` is followed by a NUL, and an error
 * does not name the file. */
#pragma once

#include "base/error.h"
#include "text/span.h"

/* The cells of the column, each on the line that its row has in the table, and marked as sequences
 * of their own. The caller frees them. */
GString *text_table_column(Span text, const char *column, GError **error);

/* Fails if the text plainly is a table with a header, and offers the columns that hold words.
 * `named_as_table` says that its file is called *.csv or the like, which leaves less to prove. */
bool text_table_refuse(Span text, bool named_as_table, GError **error);
