/* Giving the matrix its size and its states their names, all at once. */
#pragma once

#include "tui/panes/graph/graph.h"

/* `text` is how many states there shall be, or the names of the first ones, which are added as far
 * as they are lacking. It is one edit, and leaves the cursor ready to fill the first cell. */
bool graph_set_states(GraphPane *pane, const char *text, GError **error);
