/* The quick way to rank many pages: Gauss-Seidel sweeps, stopped by a proven bound on the error. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* `jump` is 1 - damping, without its rounding. Fails with ERROR_UNSOLVED if the bound is not met
 * within `max_sweeps`, or clearly will not be. */
Values *rank_by_sweeps(const Chain *links, double damping, double jump, int max_sweeps,
                       Progress *progress, GError **error);
