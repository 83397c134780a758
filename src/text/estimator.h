/* Turns a model's counts into the probability of the next token, for one order and smoothing.
 *
 * Every smoothing has the form  P(token | context) = kept / total + rest · P'(token).
 * Without smoothing the rest is 0. With add-ε, P' is uniform. With Kneser-Ney, P' is the same
 * formula on a shorter context, and uniform below the empty one. */
#pragma once

#include "text/model.h"

enum {
    DISCOUNTS = 3
}; /* for counts of 1, of 2, and of 3 or more */

/* What a model remembers of the tokens so far. */
typedef struct {
    GramId gram;     /* the longest ending of them that the source goes on from */
    unsigned wanted; /* its length if the source had them all */
} Context;

typedef struct {
    double total, rest;
} Shares;

typedef struct {
    TextModel *model;
    const Ngrams *ngrams;
    TextSettings settings;
    double epsilon;
    size_t outcomes;  /* V: the vocabulary, END and the unknown word */
    uint32_t *counts; /* Kneser-Ney's, by gram; else NULL */
    double *weights;  /* the counts of weighted texts, by gram; else NULL */
    Shares *shares;   /* by context */
    double *lowest;   /* by token: P' of a context of one token; NULL without smoothing */
    /* By the context's length: how many followers have a count of 1 to 4, and the discounts. */
    uint64_t spectrum[NGRAMS_MAX_ORDER + 1][DISCOUNTS + 2];
    double discount[NGRAMS_MAX_ORDER + 1][DISCOUNTS + 1];
    bool estimated[NGRAMS_MAX_ORDER + 1]; /* false where too few counts left k / 2 as discounts */
} Estimator;

/* The order must not exceed the model's. Keeps a reference to the model. Only memory can fail. */
Estimator *estimator_new(TextModel *model, const TextSettings *settings, GError **error);
Estimator *estimator_ref(Estimator *estimator);
void estimator_unref(Estimator *estimator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_unref)

/* The context at the opening of a sequence. */
Context estimator_start(const Estimator *estimator);

/* The longest gram that is an ending of the context and then `token`, or GRAM_NONE. */
GramId estimator_gram(const Estimator *estimator, Context context, Token token);

/* The context after the token whose estimator_gram() is `gram`. */
Context estimator_advance(const Estimator *estimator, Context context, GramId gram);

/* False where add-ε meets a context that was never seen, and so has only ε to go by. */
bool estimator_uses_counts(const Estimator *estimator, Context context);

/* A gram's count as the smoothing sees it. */
static inline uint32_t estimator_count(const Estimator *estimator, GramId gram)
{
    return estimator->counts ? estimator->counts[gram] : estimator->ngrams->grams[gram].count;
}

/* That count with the texts' weights. */
static inline double estimator_weight(const Estimator *estimator, GramId gram)
{
    return estimator->weights ? estimator->weights[gram] : estimator_count(estimator, gram);
}

/* What the discount leaves of it, for a gram that follows a context of `length` tokens. */
static inline double estimator_kept(const Estimator *estimator, GramId gram, unsigned length)
{
    uint32_t count = estimator_count(estimator, gram);
    double kept = count - estimator->discount[length][MIN(count, DISCOUNTS)];
    return estimator->weights ? kept * estimator->weights[gram] / count : kept;
}

/* One use of the formula above. */
typedef struct {
    unsigned length; /* of the context */
    GramId context;  /* GRAM_NONE if add-ε never saw it */
    GramId gram;     /* the context and the token, or GRAM_NONE */
    double weight, kept;
    Shares shares;
    double probability;
} Term;

/* Works out a probability from the longest context down; terms[0] has the answer. Returns how many
 * terms there are. */
unsigned estimator_terms(const Estimator *estimator, Context context, Token token,
                         Term terms[NGRAMS_MAX_ORDER + 1]);

double estimator_probability(const Estimator *estimator, Context context, Token token);

typedef struct {
    Token token;
    double probability;
} Choice;

/* Fills an array of Choice with every token that can come next, in the order of tokens. */
void estimator_choices(const Estimator *estimator, Context context, GArray *choices);
