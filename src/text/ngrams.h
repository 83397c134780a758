/* The n-gram counter behind word models, letter models and fitted chains.
 *
 * Its input is sequences laid end to end. Each opens with TOKEN_START, and closes with TOKEN_END
 * if its end is to be counted. Its output is a tree of every run of up to order + 1 tokens inside
 * a sequence: the children of a run are that run with one more token. */
#pragma once

#include "base/progress.h"
#include "text/vocabulary.h"

#define NGRAMS_MAX_ORDER 8
#define NGRAMS_MAX_TOKENS ((size_t)250 * 1000 * 1000)

/* An index into the tree. Shorter grams come first, then those with lower tokens. */
typedef uint32_t GramId;
#define GRAM_ROOT ((GramId)0) /* the empty gram */
#define GRAM_NONE ((GramId)UINT32_MAX)

typedef struct {
    Token token;     /* its last */
    uint32_t count;  /* how often it occurs */
    uint32_t first;  /* where its occurrences begin in `positions` */
    GramId children; /* its first child; they end where the next gram's begin */
    GramId shorter;  /* the same gram without its first token */
} Gram;

typedef struct {
    unsigned order;
    GramId level[NGRAMS_MAX_ORDER + 3]; /* those of n tokens are level[n] to level[n + 1] - 1 */
    Gram *grams;                        /* with one more, which ends the last one's children */
    uint32_t *positions;                /* indices into the input, sorted by what stands there */
} Ngrams;

/* Counts in time and memory proportional to `length`. The tokens are not kept. Fails past the
 * limits above, without enough memory, or when cancelled. */
Ngrams *ngrams_count(const Token *tokens, size_t length, unsigned order, Progress *progress,
                     GError **error);
void ngrams_free(Ngrams *ngrams);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ngrams, ngrams_free)

/* How many grams there are, with the root. */
static inline GramId ngrams_size(const Ngrams *ngrams)
{
    return ngrams->level[ngrams->order + 2];
}

/* The followers of `context` are the grams from ngrams_begin() up to ngrams_end(). TOKEN_START is
 * the root's first child, but follows nothing. */
static inline GramId ngrams_begin(const Ngrams *ngrams, GramId context)
{
    return ngrams->grams[context].children + (context == GRAM_ROOT && ngrams_size(ngrams) > 1);
}

static inline GramId ngrams_end(const Ngrams *ngrams, GramId context)
{
    return ngrams->grams[context + 1].children;
}

/* The number of tokens in a gram. */
static inline unsigned ngrams_length(const Ngrams *ngrams, GramId gram)
{
    unsigned length = 0;
    while (gram >= ngrams->level[length + 1])
        length++;
    return length;
}

/* `context` followed by `token`, or GRAM_NONE if that never occurs. */
GramId ngrams_child(const Ngrams *ngrams, GramId context, Token token);

/* The gram of these tokens, or GRAM_NONE. */
GramId ngrams_find(const Ngrams *ngrams, const Token *tokens, size_t length);

/* The sum of the counts of the followers. Without TOKEN_END it can be below the context's own. */
uint64_t ngrams_followed(const Ngrams *ngrams, GramId context);

/* Calls `visit` with each gram of exactly `length` tokens, at most order + 1, in sorted order. */
typedef void GramVisitor(const Token *tokens, GramId gram, void *data);
void ngrams_visit(const Ngrams *ngrams, unsigned length, GramVisitor *visit, void *data);
