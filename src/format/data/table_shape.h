/* Tells when data has the shape of another reading than the one that was asked for. Each function
 * then fails, and offers both. */
#pragma once

#include "format/data/reading.h"

/* For text that is about to be read as lines, but could be a table. */
bool check_not_a_table(const DataReading *reading, GError **error);

/* For a column that is about to be read down, but is one of a run such as Jan, Feb, Mar. */
bool check_not_wide(const DataReading *reading, const Headings *headings, size_t column,
                    GError **error);
