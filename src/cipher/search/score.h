/* How unlikely a key makes a passage, by its letters and by its words. */
#pragma once

#include "cipher/search/puzzle.h"

/* By the letter model. Only the symbols among the bits of `known` are read; the rest are blanks. */
Cost score_letters(const Puzzle *puzzle, const Passage *passage, const CipherKey *key,
                   guint64 known);

/* By the word model. Without spaces it is the cost of the best division into words, and
 * `word_starts`, unless NULL, receives that: it has a cleared flag for each place. */
Cost score_words(const Puzzle *puzzle, const Passage *passage, const CipherKey *key,
                 bool *word_starts);

/* The two together, which is what the search minimizes. */
Cost score_blend(Cost letters, Cost words);
