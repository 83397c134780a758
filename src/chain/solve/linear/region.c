#include "chain/solve/linear/region.h"

Region *region_new(const Problem *problem, const bool *inside, double decay)
{
    const Chain *chain = problem->chain;
    Region *region = g_new(Region, 1);
    *region = (Region){.problem = *problem,
                       .inside = g_memdup2(inside, chain->size * sizeof(bool)),
                       .decay = decay,
                       .states = g_new(State, chain->size),
                       .index = g_new(State, chain->size)};
    for (State state = 0; state < chain->size; state++) {
        region->index[state] = inside[state] ? region->size : NO_STATE;
        if (inside[state]) {
            region->states[region->size++] = state;
            region->edges += chain->row_start[state + 1] - chain->row_start[state];
        }
    }
    return region;
}

void region_free(Region *region)
{
    if (!region)
        return;
    g_free((bool *)region->inside);
    g_free(region->states);
    g_free(region->index);
    g_free(region);
}
