/* States in order of falling values, and ties in their own order. Nothing is sorted, so a screenful
 * out of a million takes one pass. */
#pragma once

#include "chain/chain.h"

typedef struct {
    const double *values;
    State size;
} Ranking;

/* How many states come before it. */
State ranking_place(Ranking ranking, State state);

/* Writes up to `most` states that come after `from`, or before it if `direction` is -1, the nearest
 * first, and gives their number. NO_STATE stands before the first. */
size_t ranking_list(Ranking ranking, State from, int direction, State *states, size_t most);
