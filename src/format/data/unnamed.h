/* Columns that the options do not name, but that would change the result if they did. */
#pragma once

#include "format/data/reading.h"

/* The heading of a column that seems to tell several sequences apart, or NULL. `clocks` are the
 * TimeColumns. The caller frees it. */
char *unnamed_key(Headings *headings, size_t fitted, const GPtrArray *clocks);

/* The same for one that seems to say how often each row happened. `fitted` is of size_t. */
char *unnamed_count(Headings *headings, const GArray *fitted);

/* Fails, and offers that column as the count. */
bool fail_uncounted(const DataReading *reading, const char *heading, GError **error);
