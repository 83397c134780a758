/* Whether a set of states will be reached, as far as the graph alone decides it. */
#pragma once

#include "base/error.h"
#include "chain/chain.h"

/* Flags for each state. Those of the target are neither. */
typedef struct {
    bool *surely; /* the chance of reaching the target is 1 */
    bool *maybe;  /* it is between 0 and 1 */
} Reach;

/* `avoid`, which may be NULL, flags states that end the attempt. */
Reach reach_find(const Chain *chain, const bool *target, const bool *avoid);
void reach_clear(Reach *reach);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)

/* The states that are either of the two. The caller frees the flags. */
bool *reach_possible(const Chain *chain, const bool *target, const bool *avoid);

/* Fails if a state is in both sets. */
bool reach_check_apart(const Chain *chain, const bool *target, const bool *avoid, GError **error);
