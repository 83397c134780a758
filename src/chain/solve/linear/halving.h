/* All mean first-passage times in doubles, for about the work of four eliminations. */
#pragma once

#include "chain/solve/linear/vector.h"

/* Sets a time for each pair of states, row after row, or else flags it as one that may be missed.
 * Both start as 0. Fails if cancelled or out of memory. */
bool halving_solve(const Problem *problem, Vector *times, bool *missed, GError **error);
