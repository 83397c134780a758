/* Whether a set of states will be reached, as far as the graph alone decides it. */
#pragma once

#include "chain/chain.h"

/* Flags for each state. Those of the target are neither. */
typedef struct {
    bool *surely; /* the chance of reaching the target is 1 */
    bool *maybe;  /* it is between 0 and 1 */
} Reach;

Reach reach_find(const Chain *chain, const bool *target);
void reach_clear(Reach *reach);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)
