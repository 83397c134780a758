/* Replacing the chain by a text, in any format that a file may have. Where the text has two
 * readings, the user is asked which is meant. */
#pragma once

#include "tui/panes/graph/graph.h"

void graph_paste(GraphPane *pane, const char *text);

/* What follows :matrix: the rows, or nothing for the last paste, and then any reading options. */
bool graph_read_typed(GraphPane *pane, const char *argument, GError **error);
