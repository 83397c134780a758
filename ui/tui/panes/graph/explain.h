/* The selected number in words: briefly for the status line, and with its arithmetic for `w`. */
#pragma once

#include "tui/panes/graph/graph.h"

/* "sun → rain", or "x₀(sun)" for the start. The caller frees it. */
char *explain_cell_name(const Draft *draft, State from, State to);

void explain_briefly(const GraphPane *pane, GString *out);

/* Several lines, with less detail where the room is short. */
void explain_fully(GraphPane *pane, Spot room, GString *out);

/* What keeps the draft from being a chain, and the keys that mend it. The caller frees it. */
char *explain_problem(const GraphPane *pane);
