/* Where a chain goes from a given start. */
#pragma once

#include "chain/solve/stationary.h"

typedef struct {
    Stationary *stationary;
    const Classes *classes; /* those of `stationary` */

    Values *ending;       /* the chance of ending in each closed class */
    Values *time_average; /* the share of the time spent in each state; it always exists */
    const Values *limit;  /* of the distribution: the time average, or NULL if there is none */

    /* A sentence or two on why there is no limit, or on what the limit depends on:
     * "One closed class, period 1: every start has this limit." */
    char *reason;
} LongRun;

/* `start` is a distribution, as from chain_parse_start(). */
LongRun *long_run_find(const Chain *chain, const Values *start, Arithmetic arithmetic,
                       Progress *progress, GError **error);
void long_run_free(LongRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LongRun, long_run_free)
