/* Elimination of states from a dense table, after Grassmann, Taksar and Heyman: a pivot is the sum
 * of the rest of its row, so nothing is ever subtracted and every entry keeps its digits.
 *
 * A front holds the chances of moving among m states, and in one more column the chance of leaving
 * the region. Once a state is eliminated its diagonal entry is its pivot, the row to the right says
 * where it goes next (summing to 1), and the column below says what enters it. */
#pragma once

#include "chain/solve/linear/block.h"
#include "chain/solve/linear/vector.h"

/* Eliminates `count` states from `first` on, after those before them. False if the front is plain
 * and digits may have been lost to underflow: it must then be done again wide. */
bool front_eliminate(const Block *front, size_t first, size_t count);

/* What is kept of a front: the eliminated states' rows, and the other states' steps into them. */
typedef struct {
    Block top, side;
} Factor;

/* The two passes of a solution. `x` has a row for each state of the front and a column for each
 * right-hand side. */
void factor_reduce(const Factor *factor, Direction direction, const Block *x);
void factor_substitute(const Factor *factor, Direction direction, const Block *x);
