/* The textbook chain written out in full, for a message of so few symbols that every key can be a
 * state. */
#pragma once

#include "chain/draft.h"
#include "cipher/pairs.h"

#define KEY_CHAIN_MAX_SYMBOLS 4

/* The Metropolis kernel K over every way to deal the letters that `key` gives the symbols: six keys
 * for three symbols. Its stationary distribution is proportional to P(f). A state is named by its
 * reading, or in a long message by its letters. The first state is `key`. */
Draft *key_chain_new(const Message *message, const PairMatrix *matrix, const CipherKey *key,
                     GError **error);
