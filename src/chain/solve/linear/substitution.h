/* Solutions from an elimination's factors. */
#pragma once

#include "chain/solve/linear/elimination.h"

/* Solves for `count` vectors at once. Fails only if out of memory. */
bool substitution_solve(const Elimination *elimination, Direction direction, Vector *const *x,
                        size_t count, GError **error);
