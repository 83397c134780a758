/* The word model: the cost of a word after another, by Kneser-Ney smoothing of the pairs. Any
 * spelling has some chance. */
#pragma once

#include "cipher/model/speller.h"

#define NO_WORD G_MAXUINT32 /* an unknown word, or the start of the text */
#define NOT_A_WORD G_MAXUINT16

/* A node of the tree of spellings, which stands for all the words that begin alike. */
typedef struct {
    guint64 letters; /* a bit for each letter that can come next */
    guint32 first_child;
    WordId first_word, end_word;
    guint16 word_cost;   /* of first_word with no help from its context, if it ends here */
    guint16 prefix_cost; /* likewise, of any of the words */
} Prefix;

typedef struct {
    const WordCounts *counts;
    Speller speller;
    Cost unknown_cost; /* of a word that must be spelled, before its letters */
    guint32 prefix_count;
    const Prefix *prefixes;      /* the empty one comes first */
    const guint8 *pair_costs;    /* beside counts->followers */
    const guint8 *backoff_costs; /* by word: of a follower that was never seen after it */
} Lexicon;

/* The counts must outlive the lexicon. */
Lexicon *lexicon_build(const WordCounts *counts);
void lexicon_free(Lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexicon, lexicon_free)

/* The prefix with one more letter, or NULL if no word begins so. */
static inline const Prefix *lexicon_extend(const Lexicon *lexicon, const Prefix *prefix,
                                           guint letter)
{
    if (!(prefix->letters >> letter & 1))
        return NULL;
    guint64 before = prefix->letters & ((G_GUINT64_CONSTANT(1) << letter) - 1);
    return &lexicon->prefixes[prefix->first_child + (guint)__builtin_popcountll(before)];
}

static inline Cost lexicon_backoff(const Lexicon *lexicon, WordId previous)
{
    return previous == NO_WORD ? 0 : lexicon->backoff_costs[previous];
}

/* The cost of the word that ends at `word`, after `previous`. */
Cost lexicon_word_cost(const Lexicon *lexicon, WordId previous, const Prefix *word);

/* The cost that the word after `previous` begins with `prefix`. */
Cost lexicon_prefix_cost(const Lexicon *lexicon, WordId previous, const Prefix *prefix);

/* How much of a pair's count the model believes. */
static inline double discounted(guint32 count)
{
    return count - (count == 1 ? 0.75 : count == 2 ? 1.15 : 1.45);
}
