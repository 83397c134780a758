/* Finds the words in a text without spaces. */
#pragma once

#include "cipher/search/puzzle.h"

/* The word model's cost of the best division. `word_starts`, unless NULL, receives that: it has a
 * cleared flag for each place. */
Cost divide_words(const Puzzle *puzzle, const Passage *passage, const CipherKey *key,
                  bool *word_starts);
