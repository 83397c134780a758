/* Expected rewards, from each state, when every step pays the reward of the state that it leaves.
 * `reward` has an entry of either sign for each state. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* The reward a step in the long run. */
Values *reward_average(const Chain *chain, const Values *reward, Arithmetic arithmetic,
                       Progress *progress, GError **error);

/* The total before the target is first entered; undefined where it may never be. */
Values *reward_until(const Chain *chain, const Values *reward, const bool *target,
                     Arithmetic arithmetic, Progress *progress, GError **error);

/* The total when the reward at time t counts discount^t times, for 0 <= discount < 1. */
Values *reward_discounted(const Chain *chain, const Values *reward, const fmpq_t discount,
                          Arithmetic arithmetic, Progress *progress, GError **error);
