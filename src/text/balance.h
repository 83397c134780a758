/* A chain forgets that it has opened a quote, so finished lines are mended. */
#pragma once

#include <glib.h>

/* Pairs up the quotes and brackets of one line: closes what was left open, opens a quote that only
 * closes, and drops marks that fit neither way. A balanced line stays as it is.
 * `offsets`, in rising order, are places in the line that move along with it. */
void balance_quotes(GString *line, size_t *offsets, size_t offset_count);
