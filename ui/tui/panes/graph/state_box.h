/* One state as a box, in the drawing and in the neighbourhood alike. */
#pragma once

#include "tui/panes/graph/graph.h"

/* Fills `area` with the border, the name, and as many of the state's notes as fit. */
void state_box_paint(GraphPane *pane, Area area, State state);

Style state_border_style(const GraphPane *pane, State state);

/* How an edge's wire and its label look: the walker's last hop, the selected state's, or plain. */
Style edge_wire_style(const GraphPane *pane, State from, State to);
Style edge_label_style(const GraphPane *pane, State from, State to);
