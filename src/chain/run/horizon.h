/* The far future of a chain that is too large to square: given only where it can be proved. */
#pragma once

#include "chain/run/dense.h"

typedef struct Horizon Horizon;

/* Solves for the long run from `start`. The chain must outlive the result. */
Horizon *horizon_new(const Chain *chain, const Values *start, Progress *progress, GError **error);
void horizon_free(Horizon *horizon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Horizon, horizon_free)

/* Replaces *now, a distribution reached from that start, by the one `steps` later if the chain is
 * sure to have settled by then. */
bool horizon_jump(const Horizon *horizon, Dense **now, guint64 steps);

/* The same for a distribution that has no limit and is still in transient states. It solves for
 * when that mass arrives, so it is worth one try only. */
bool horizon_jump_cycling(const Horizon *horizon, Dense **now, guint64 steps, Progress *progress);
