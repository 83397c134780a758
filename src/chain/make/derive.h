/* What the makers of one chain from another share. */
#pragma once

#include "chain/draft.h"

/* Doubles that differ by less than this share are taken to be the same number. */
#define DERIVE_ROUNDING 1e-14

/* A draft with the chain's states and no edges. */
Draft *derive_states(const Chain *chain);

/* Sets a cell from an entry's fraction if it has one, else from its double. */
void derive_set(Draft *draft, State from, State to, const Values *values, size_t index);

/* Gives a derived draft the original's positions and start, where it has the same states, and the
 * title "TITLE, `what`". */
void derive_inherit(Draft *derived, const Draft *original, const char *what);
