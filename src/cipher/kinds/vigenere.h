/* Ciphers in which the letters of a keyword take turns to choose the alphabet. A key's `places` are
 * the keyword, and its `meaning` is each symbol's own place, both on the ring. */
#pragma once

#include "cipher/kinds/kind.h"

#define KEYWORD_MAX_SOUGHT 30

extern const KeyKind vigenere_kind;

/* A key's variant is a Tableau with any of the flags. */
typedef enum {
    TABLEAU_VIGENERE, /* the cipher letter is plain + key */
    TABLEAU_BEAUFORT, /* key - plain */
    TABLEAU_VARIANT,  /* plain - key */
    TABLEAU_PORTA,    /* each pair of key letters matches one half of the ring with the other */
} Tableau;

enum {
    TABLEAU_MASK = 3,
    KEYWORD_OVER_SPACES = 1 << 2, /* the keyword advances over spaces too */
    KEYWORD_OVER_MARKS = 1 << 3,  /* and over all else that is no letter */
    KEYWORD_BASIC_RING = 1 << 4,  /* only a to z move, or in Russian all but ё */
};

/* The letters that move, in order. */
typedef struct {
    guint size;
    guint8 letter[ALPHABET_MAX];
} Ring;

Ring vigenere_ring(const GeneralKey *key, const Alphabet *alphabet);

/* Sets the key's meaning. False if a symbol is not on its ring. */
bool vigenere_place_symbols(GeneralKey *key, Ciphertext ciphertext);

/* The plain place for a cipher place and a key letter. */
guint tableau_plain(Tableau tableau, guint size, guint cipher, guint key);

/* For each place of the message's text, how often the keyword has advanced before it. The caller
 * frees the array. */
guint32 *vigenere_turns(const GeneralKey *key, const Message *message);

/* The cost of choosing a key's variant, direction and period. */
Cost keyword_form_cost(const GeneralKey *key);

/* Of the keys that read as this one does, the one with the likeliest keyword. A reversed key must
 * run from the end, where the keyword has advanced `last_turn` times. */
FoundKey keyword_name(const GeneralKey *key, const Language *language, guint32 last_turn);

/* Calls `visit` with `form` under each fairly common word of at most `longest` letters. */
void keyword_each_word(const GeneralKey *form, const Language *language, guint longest,
                       KeyVisitor *visit, void *data);

/* The kind's `solve`. */
void keyword_search(Ciphertext ciphertext, guint effort, const Progress *progress, GArray *found);
