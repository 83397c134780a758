/* Signs that a reading which is fluent on the whole is still not the plaintext. */
#pragma once

#include "cipher/search/puzzle.h"

/* What is wrong with the key's reading of a whole message, as a phrase for people, or NULL.
 * Nonsense of fewer than `excused` letters is taken for a name. */
const char *reading_flaw(const Puzzle *puzzle, const Passage *whole, const CipherKey *key,
                         size_t excused);
