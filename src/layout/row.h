/* Wires for boxes that stand close together in one row. */
#pragma once

#include "layout/layout.h"

/* Fills in a layout that has a placement of one row and no wires. If all edges join neighbours,
 * they arch rightwards above the boxes and leftwards below. Otherwise each state gets a rail above
 * the row, with a branch down to each target. False if there is no room. */
bool row_lay(const Diagram *diagram, int width, int height, GraphLayout *layout);
