/* Whether a chain's states belong in one straight row, and in which order. */
#pragma once

#include "chain/draft.h"

/* The column of each state, from 0, or NULL if they are better off in the plane. The caller frees
 * it. */
int *order_in_a_row(const Draft *draft);
