/* How the chance of having reached a set grows with time. */
#pragma once

#include "chain/chain.h"

/* Row t, from 0 to `horizon`, holds for each state the chance of reaching the target within t
 * steps, in doubles. The caller frees it. */
Matrix *arrival_by_time(const Chain *chain, const bool *target, size_t horizon);
