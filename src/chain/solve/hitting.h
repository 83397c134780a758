/* The first time, 0 included, at which a chain is in a set of states.
 *
 * `target` has a flag for each state. So has `avoid`, unless it is NULL: a run that enters one of
 * those states first, or starts there, never arrives. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* From each state. The mean and the variance are infinite where the probability is below 1. */
typedef struct {
    Values *probability, *mean;
    Values *mean_if_reached; /* NAN where the probability is 0; capped past 1e300 */
    Values *variance;        /* after a notice, capped past 1e300 and NAN where not vouched for */
} Hitting;

/* Unless fractions are asked for, fails with ERROR_LIMIT if a finite mean is beyond 1e300. */
Hitting *hitting_find(const Chain *chain, const bool *target, const bool *avoid,
                      Arithmetic arithmetic, Progress *progress, GError **error);
void hitting_free(Hitting *hitting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hitting, hitting_free)

#define MAX_HITTING_CELLS 10000000u

/* From each state (a row), the chance of entering the target at each of its states (a column, in
 * rising order). Fails at once, with ERROR_LIMIT, past MAX_HITTING_CELLS. The caller frees it. */
Matrix *hitting_first(const Chain *chain, const bool *target, const bool *avoid,
                      Arithmetic arithmetic, Progress *progress, GError **error);
