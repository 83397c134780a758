/* A region's equations factored by eliminating its states, front by front. */
#pragma once

#include "chain/solve/linear/arena.h"
#include "chain/solve/linear/front.h"
#include "chain/solve/linear/plan.h"

typedef struct {
    const Region *region;
    const Plan *plan;
    Factor *factors;
    Arena *arena; /* of the factors */
    bool any_wide;
} Elimination;

/* The region and the plan must outlive it. Fails if cancelled or out of memory. */
Elimination *elimination_new(const Region *region, const Plan *plan, GError **error);
void elimination_free(Elimination *elimination);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elimination, elimination_free)
