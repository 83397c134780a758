/* Finds room for a wire's labels. */
#pragma once

#include "layout/board.h"

/* Fills in the labels of a wire that is not on the board yet. Returns what their places cost, or -1
 * if there is no room. */
int label_place_all(const Board *board, const Diagram *diagram, Wire *wire);

/* The same for one of them, 0 or 1, that will be shown without the other. The wire may be on the
 * board. */
int label_place_one(const Board *board, const Diagram *diagram, Wire *wire, int which);
