/* Finds room for a wire's labels. */
#pragma once

#include "layout/board.h"

/* Fills in the labels of a wire that is not on the board yet. Returns what their places cost, or -1
 * if there is no room. */
int label_place_all(const Board *board, const Diagram *diagram, Wire *wire);
