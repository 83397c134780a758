/* Known words and phrases: where in the message they can stand. */
#pragma once

#include "cipher/search/puzzle.h"

/* The likeliest ways to place every phrase, as an array of CipherKeys with those symbols locked,
 * best first. With no phrases that is the puzzle's own start. Fails if there is no way. The caller
 * unrefs the array. */
GArray *cribs_place(const Puzzle *puzzle, const char *const *phrases, GError **error);

/* Makes the word breaks inside each phrase those that were typed. */
void cribs_mark_words(const Puzzle *puzzle, const char *const *phrases, const CipherKey *key,
                      bool *word_starts);
