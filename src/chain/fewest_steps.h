#pragma once

#include "chain/chain.h"

/* The fewest steps to each state from any of `count` sources, or INFINITY where no path leads. The
 * caller frees them. */
Values *fewest_steps_from(const Chain *chain, const State *sources, size_t count);
