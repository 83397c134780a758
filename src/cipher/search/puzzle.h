/* One guess at what a message is: its language, its layout and, in the prison cipher, the symbols
 * for the space and the full stop. What is left to find is a key over letters. */
#pragma once

#include "cipher/language.h"

/* Symbols, with a SYMBOL_BREAK between words where those are known. */
typedef struct {
    guint8 *text;
    size_t length;
    bool open_end; /* no punctuation shows that the last word is whole */
} Passage;

typedef struct {
    const Language *language;
    const Message *message;
    const Alphabet *alphabet;
    const Lexicon *lexicon;
    const Grams *grams;
    bool spaced;
    CipherKey start; /* with the user's locks, and the space and the full stop */
    guint64 user_locks;

    Passage whole;
    Passage sample;     /* enough of a long message to settle every symbol; else all of it */
    guint letter_count; /* in the sample */
    guint frequency[ALPHABET_MAX]; /* likewise */

    Cost prior; /* of this guess, before any key */
    Cost noise; /* of the sample as independent symbols: what a true reading must beat */
} Puzzle;

/* Appends the Puzzles that a layout gives in a language, which may be none for a prison cipher.
 * Fails if the symbols or the locks do not fit. The message and the language must outlive them. */
bool puzzles_add(GPtrArray *puzzles, const Message *message, const Language *language,
                 const char *locks, GError **error);
void puzzle_free(Puzzle *puzzle);

/* The cost of choosing the key at random. */
Cost puzzle_key_cost(const Puzzle *puzzle);
