#include "chain/solve/linear/region.h"

/* A move leads along a path if it takes this share of those from its state. */
#define PATH_SHARE 0.4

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

static State next_on_path(const Chain *chain, State state, const bool *waiting)
{
    double moving = 0, best = 0;
    State next = NO_STATE;
    for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
        moving += chain->target[e] == state ? 0 : chain->probability[e];
        if (chain->probability[e] > best && waiting[chain->target[e]]) {
            best = chain->probability[e];
            next = chain->target[e];
        }
    }
    return best >= PATH_SHARE * moving ? next : NO_STATE;
}

/* Lists the states as a search meets them, so that neighbours are close however they were named. */
static void order_by_search(const Region *region, State *order)
{
    const Chain *chain = region->problem.chain;
    g_autofree bool *unmet = g_memdup2(region->inside, chain->size * sizeof(bool));
    State head = 0, tail = 0;
    for (State root = 0; root < chain->size; root++) {
        if (unmet[root])
            order[tail++] = root;
        for (unmet[root] = false; head < tail; head++)
            for (size_t e = chain->row_start[order[head]]; e < chain->row_start[order[head] + 1];
                 e++)
                if (unmet[chain->target[e]]) {
                    unmet[chain->target[e]] = false;
                    order[tail++] = chain->target[e];
                }
    }
}

void region_follow_paths(Region *region)
{
    const Chain *chain = region->problem.chain;
    g_autofree bool *waiting = g_memdup2(region->inside, chain->size * sizeof(bool));
    State placed = 0;
    g_autofree State *order = g_new0(State, region->size + 1);
    order_by_search(region, order);
    for (const State *first = order; first < order + region->size; first++)
        for (State state = waiting[*first] ? *first : NO_STATE; state != NO_STATE;
             state = next_on_path(chain, state, waiting)) {
            waiting[state] = false;
            region->index[state] = placed;
            region->states[placed++] = state;
        }
}
