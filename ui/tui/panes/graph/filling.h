/* Typing the matrix cell after cell, as in a spreadsheet. */
#pragma once

#include "tui/panes/graph/graph.h"

/* Whether Tab and Enter go from cell to cell: from the first number until Esc or the last cell. */
bool filling_is_on(const GraphPane *pane);

/* Whether the key ends a number in the matrix. */
bool filling_ends_number(Key key);

/* Leaves the cell the way that such a key says. */
void filling_move(GraphPane *pane, Key key);

/* The pane's takes_key(), and what to do with a key that it took. */
bool filling_takes_key(void *self, Key key);
void filling_key(GraphPane *pane, Key key);

/* The pane's key_hints(). */
const char *filling_hints(void *self);
