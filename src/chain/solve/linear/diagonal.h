/* The diagonal of a region's inverse, for about twice the work of eliminating it. */
#pragma once

#include "chain/solve/linear/elimination.h"

/* Sets each entry of x inside the region to the mean visits to that state from itself. Fails if
 * cancelled or out of memory. */
bool diagonal_solve(const Elimination *elimination, Vector *x, GError **error);
