/* Iteration that ends in a proof. It suits a region that the chain leaves within about a billion
 * moves from everywhere; hubs.h makes one that is. */
#pragma once

#include "chain/solve/linear/equations.h"

/* Every entry of a solution is proved to be within this share of the truth. */
#define ITERATION_ERROR 1e-12

/* Solves the equations of `region` for x. Fails with ERROR_UNSOLVED, leaving x alone, if it finds
 * no proof. */
bool iteration_solve(const Region *region, const Equations *equations, Vector *x, GError **error);
