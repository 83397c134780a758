/* Letter pairs: their counts, the matrix M(x, y) = #xy / #x, and the score that it gives a key. */
#pragma once

#include "cipher/key.h"

#include <flint/fmpq.h>

#define PAIRS_DEFAULT_EPSILON 1.0

typedef struct {
    Alphabet alphabet;
    Spacing spacing;
    guint64 count[ALPHABET_MAX][ALPHABET_MAX];
} PairCounts;

/* The letters in play: the alphabet's, then the space and the full stop as the spacing has them. */
static inline guint pair_counts_size(const PairCounts *counts)
{
    guint marks = counts->spacing == SPACING_SCRAMBLED ? 2 : counts->spacing == SPACING_KEPT;
    return counts->alphabet.count + marks;
}

/* The pairs of alphabet_spell() of a text. The caller frees them with g_free(). */
PairCounts *pair_counts_of_text(const char *text, const Alphabet *alphabet, Spacing spacing);

/* #x: how many pairs start with the letter. */
guint64 pair_counts_row(const PairCounts *counts, guint letter);

typedef struct {
    guint8 from, to;
    guint64 count;
} LetterPair;

/* Each LetterPair that occurs, commonest first. The caller unrefs the array. */
GArray *pair_counts_ranked(const PairCounts *counts);

/* An entry of the matrix below, as a fraction. */
void pair_counts_fraction(const PairCounts *counts, const fmpq_t epsilon, guint from, guint to,
                          fmpq_t probability);

typedef struct {
    PairCounts counts;
    double epsilon;
    double log[ALPHABET_MAX][ALPHABET_MAX]; /* ln M, which is -INFINITY for an impossible pair */
} PairMatrix;

/* M(x, y) = (#xy + ε) / (#x + ε·size). With ε = 0, a letter that nothing follows stays put. The
 * caller frees it with g_free(). */
PairMatrix *pair_matrix_new(const PairCounts *counts, double epsilon);

double pair_matrix_probability(const PairMatrix *matrix, guint from, guint to);

/* ln P(f), the sum of ln M over the neighbouring letters of the reading. */
double pair_matrix_score(const PairMatrix *matrix, const Message *message, const CipherKey *key);

/* Whether a score is about what a text of the language and of that length would get. */
bool pair_matrix_is_typical(const PairMatrix *matrix, size_t length, double score);

/* The frequency attack: the commonest free symbol gets the commonest free letter, and so on. */
void frequency_attack(CipherKey *key, const Message *message, const PairCounts *counts);
