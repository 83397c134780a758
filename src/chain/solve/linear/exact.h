/* A region's equations in fractions. */
#pragma once

#include "chain/solve/linear/region.h"

#define MAX_EXACT_STATES 2000

/* A bound on states² · bits of the determinant · right-hand sides: some minutes of work. */
#define MAX_EXACT_WORK 2e11

/* Solves for `count` vectors at once, or fails past the limits. `decay` is the region's, exactly.
 */
bool exact_solve(const Region *region, const fmpq_t decay, Direction direction, Vector *const *x,
                 size_t count, GError **error);
