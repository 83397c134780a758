/* A probability below about 1e-308 has few digits as a double, or none. Such faint edges seldom
 * matter, and one more solution shows whether they do. */
#pragma once

#include "chain/solve/linear/region.h"

/* The right-hand side whose solution bounds the error that faint edges cause in the solution x. */
Vector *underflow_doubt(const Region *region, Direction direction, const Vector *x);

/* Fails with ERROR_UNSOLVED if that bound touches the digits of an entry large enough to show. */
bool underflow_check(const Region *region, Direction direction, const Vector *x,
                     const Vector *bound, GError **error);

/* Sets that error, and is false. */
bool underflow_fail(GError **error);
