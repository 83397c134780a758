/* A ladder is a chain that moves only to the next state up or down, can do both everywhere, and
 * stays with a chance of at least 1/2. From any state, its distribution exceeds the stationary one
 * on just one interval, and lies between those from a lower and a higher state. So a few starts
 * bound the distance from all the others. */
#pragma once

#include "chain/run/deviation.h"

bool ladder_is(const Chain *chain);

typedef struct {
    State low, high; /* both included */
} Rungs;

/* Chooses up to DEVIATION_LANES rising states, the two ends among them, and gives their number. */
size_t ladder_choose_starts(Rungs rungs, State *starts);

/* The most that the distance can now be from a start between those of lanes k and k + 1, for each
 * k below DEVIATION_LANES - 1. The deviation has that width, and `size` states. */
void ladder_bound_between(const Deviation *deviation, State size, double *bounds);
