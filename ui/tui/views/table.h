/* An answer as a table that scrolls both ways, with the cursor on one cell and a bar for each row.
 */
#pragma once

#include "tui/views/view.h"

/* `inside` is, or starts at the top of, the inside of the frame `box`. */
void table_paint(View *view, Area box, Area inside, const char *corner);

/* The rows that table_paint() needs to show every row, close together. */
int table_height(const View *view);

Entry entry_of_value(const Values *values, size_t index);
Entry entry_of_real(double value);
Entry entry_of_words(const char *words, Style style);
