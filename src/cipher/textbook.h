/* The textbook's score, on letter pairs, arranged so that a swap costs the same whatever the
 * message's length. */
#pragma once

#include "cipher/pairs.h"

/* A message's own pairs beside a matrix. */
typedef struct Textbook Textbook;

/* The message must fit the matrix's alphabet and share its spacing. Neither is kept. The caller
 * frees it with g_free(). */
Textbook *textbook_new(const Message *message, const PairMatrix *matrix);

/* How often one symbol, or a break, follows another in the message. */
size_t textbook_count(const Textbook *textbook, guint first, guint second);

/* ln P(f) in two parts, since −∞ has no differences. Sums of them are exact. */
typedef struct {
    double possible;   /* the sum over the pairs that can occur */
    double impossible; /* how many cannot */
} PairScore;

PairScore textbook_score(const Textbook *textbook, const CipherKey *key);

/* What a swap adds to the key's score. */
PairScore textbook_change(const Textbook *textbook, const CipherKey *key, Swap swap);
