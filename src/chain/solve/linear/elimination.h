/* A region's equations solved by eliminating its states, front by front. */
#pragma once

#include "chain/solve/linear/plan.h"

typedef struct Elimination Elimination;

/* The region and the plan must outlive it. Fails if cancelled or out of memory. */
Elimination *elimination_new(const Region *region, const Plan *plan, GError **error);
void elimination_free(Elimination *elimination);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elimination, elimination_free)

bool elimination_solve(const Elimination *elimination, Direction direction, Vector *const *x,
                       size_t count, GError **error);
