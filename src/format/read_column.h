/* One column of a table as sequences of its cells' texts. */
#pragma once

#include "base/progress.h"
#include "chain/make/fit/sequences.h"

/* `by` is NULL or the heading of a column that tells the sequences apart. If the first column holds
 * dates that run backwards, the rows are read from the bottom, with a notice. `lines` receives, for
 * each new token, the line (a size_t) where it first stands. */
bool read_column(const char *text, size_t length, const char *column, const char *by,
                 Sequences *sequences, GArray *lines, Progress *progress, GError **error);
