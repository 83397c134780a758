/* The quick way to rank many pages: Gauss-Seidel sweeps, stopped by a proven bound on the error. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* `jump` is 1 - damping, without its rounding. `landing` has the chance that a jump ends on each
 * page, or is NULL for all alike. Fails with ERROR_UNSOLVED if the bound is not met within
 * `max_sweeps`, or clearly will not be. */
Values *rank_by_sweeps(const Chain *links, double damping, double jump, const double *landing,
                       int max_sweeps, Progress *progress, GError **error);
