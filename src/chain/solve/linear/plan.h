/* The order in which a region's states are eliminated, and its division into dense fronts. States
 * are named here by their position in that order. */
#pragma once

#include "chain/solve/linear/region.h"

#define NO_FRONT UINT32_MAX

typedef struct {
    State first, pivots; /* it eliminates the positions first <= p < first + pivots */
    State border_size;   /* the later positions that those are joined to */
    size_t border_start;
    uint32_t child, sibling; /* the list of the fronts whose remainders it takes over */
} FrontShape;

typedef struct {
    State *state;    /* at each position */
    State *position; /* of each state of the chain, or NO_STATE */

    uint32_t front_count;
    FrontShape *fronts; /* children first */
    State *borders;

    /* The edges into position p from later ones are entering_start[p] <= e < entering_start[p + 1].
     * A plan of one front for a dense region lists none. */
    size_t *entering_start;
    State *entering_from;
    double *entering_probability;

    State widest;                       /* the most states in a front */
    size_t factor_cells, pending_cells; /* what is kept, and the most that is held besides */
    double operations;
} Plan;

/* The floating-point operations that eliminating some states from a front takes. */
double front_operations(double states, double pivots);

/* NULL if the fill would be more than `max_cells`. */
Plan *plan_new(const Region *region, size_t max_cells);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* A quick guess, from how fast a search spreads, that every order fills in. */
bool region_looks_well_mixed(const Region *region);
