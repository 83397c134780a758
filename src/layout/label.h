/* Finds room for a wire's labels. */
#pragma once

#include "layout/board.h"

/* Fills in the labels of a wire that is not on the board yet. Returns what their places cost, or -1
 * if there is no room. */
int label_place(const Board *board, const Diagram *diagram, Wire *wire);

/* The same, but only the wire's own edge gets a label. In need it covers the arrowhead back. */
int label_place_one_way(const Board *board, const Diagram *diagram, Wire *wire);
