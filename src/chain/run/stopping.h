/* Where and when a walk stops, if it goes on only within a set of states and up to some time. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

typedef struct {
    Values *ends;       /* the chance of stopping in each state */
    Values *mean_steps; /* one entry, capped as by vector_to_capped() */
} Stopping;

/* `going` has a flag for each state. `most_steps` may be G_MAXUINT64, for no bound, if the walk is
 * sure to leave those states. */
bool stopping_find(Stopping *stopping, const Chain *chain, const Values *start, const bool *going,
                   guint64 most_steps, Arithmetic arithmetic, Progress *progress, GError **error);
void stopping_clear(Stopping *stopping);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stopping, stopping_clear)
