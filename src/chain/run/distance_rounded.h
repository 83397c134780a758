/* distance_curve() in doubles, for a chain with one closed class. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"
#include "chain/solve/wide.h"

/* `limit` is the stationary distribution. */
Values *distance_rounded(const Chain *chain, const Wide *limit, const Values *start, guint64 steps,
                         Progress *progress, GError **error);
