/* The first time, 0 included, at which a chain is in a set of states. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* From each state. The mean and the variance are infinite where the probability is below 1. */
typedef struct {
    Values *probability, *mean;
    Values *variance; /* after a notice, capped past 1e300 and NAN where not vouched for */
} Hitting;

/* `target` has a flag for each state. Unless fractions are asked for, fails with ERROR_LIMIT if a
 * finite mean is beyond 1e300. */
Hitting *hitting_find(const Chain *chain, const bool *target, Arithmetic arithmetic,
                      Progress *progress, GError **error);
void hitting_free(Hitting *hitting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hitting, hitting_free)
