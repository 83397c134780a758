/* ln P(f) for a key f of any kind: the chance that a Markov chain over letters writes its reading,
 * as a product with one factor for each letter. */
#pragma once

#include "cipher/kinds/kind.h"
#include "cipher/textbook.h"

/* The memory is the number of letters in a factor. Pairs come from a PairMatrix, and longer runs
 * from the language's grams, as far as those reach. */
#define MEMORY_PAIRS 2
#define MEMORY_LONGEST 5

/* Beyond pairs no factor counts as less than e to this power, or one strange run of letters would
 * wall a key in. */
#define LEAST_LOG_FACTOR (-6.5)

/* Whether each symbol has one letter, which stands where the symbol does. */
static inline bool general_key_reads_in_place(const GeneralKey *key)
{
    return key->period == 0 && !key->reversed;
}

/* The longest memory that the language has for the message. */
guint longest_memory(Ciphertext ciphertext);

/* For one thread at a time. */
typedef struct Scorer Scorer;

/* For keys of the same kind and direction as `form`. The message, the language and the matrix must
 * outlive it. */
Scorer *scorer_new(Ciphertext ciphertext, const GeneralKey *form, const PairMatrix *matrix,
                   guint memory);
void scorer_free(Scorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorer, scorer_free)

/* What is scored: beyond pairs, a long substitution is cut to an extract with every symbol. */
Ciphertext scorer_ciphertext(const Scorer *scorer);

/* The memory in use, which is less than was asked for if the grams are shorter. */
guint scorer_memory(const Scorer *scorer);

/* The quick way to score a swap, for a simple substitution on pairs; else NULL. */
const Textbook *scorer_textbook(const Scorer *scorer);

double scorer_score(const Scorer *scorer, const GeneralKey *key);

/* Whether the reading scores what a text of the language would, with `margin` to spare. */
bool scorer_is_typical(const Scorer *scorer, const GeneralKey *key, double margin);

/* The chance of the last of a few letters after the others. */
typedef struct {
    guint8 letters[MEMORY_LONGEST], count;
    double log;
} GramFactor;

/* Each GramFactor of the key's reading in order, up to that many. The caller unrefs the array. */
GArray *scorer_factors(const Scorer *scorer, const GeneralKey *key, size_t most);

typedef struct {
    GramFactor before, after;
    size_t count;
    double change; /* in ln P(f), from all its occurrences */
} FactorChange;

/* Each FactorChange from one key to another, the weightiest first. The caller unrefs the array. */
GArray *scorer_changes(const Scorer *scorer, const GeneralKey *before, const GeneralKey *after);

bool general_keys_are_equal(const GeneralKey *a, const GeneralKey *b);

/* At how many places the two keys' readings differ. */
size_t readings_differ(const GeneralKey *a, const GeneralKey *b, Ciphertext ciphertext);
