/* The variance of the time that a chain takes to leave a set of states. */
#pragma once

#include "chain/solve/linear/system.h"

/* `system` is that of the states `inside`, and `mean` its mean times, which are 0 outside and,
 * as doubles, at most 1e300. Fails with ERROR_UNSOLVED if 8 digits cannot be vouched for. */
Vector *variance_find(const Problem *problem, System *system, const bool *inside,
                      const Vector *mean, GError **error);
