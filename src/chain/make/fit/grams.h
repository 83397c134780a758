/* A fitted chain knows no START: these pick out the grams that are made of symbols alone. */
#pragma once

#include "chain/make/fit/sequences.h"
#include "text/ngrams.h"

typedef struct {
    GramId begin, end;
} GramRange;

/* The grams of `length` tokens, at most order + 1, that do not open with START. */
static inline GramRange plain_grams(const Ngrams *ngrams, unsigned length)
{
    GramId begin = GRAM_ROOT;
    for (unsigned i = 0; i < length; i++)
        begin = ngrams_begin(ngrams, begin);
    return (GramRange){begin, ngrams->level[length + 1]};
}

/* Counts each sequence as often as it happened, in a time that does not grow with its repeats,
 * which are at least 1. Fails if a count would pass 32 bits. Where there are repeats the result
 * has no `positions`. The caller frees it. */
Ngrams *count_sequences(const Sequences *sequences, unsigned order, Progress *progress,
                        GError **error);

/* The second half of count_sequences(), for the grams that ngrams_count() gave. */
bool weigh_grams(Ngrams *ngrams, const Sequences *sequences, GError **error);

/* The strings of the tokens, with `separator` between them. The caller frees the text. */
char *spell_tokens(const Vocabulary *vocabulary, const Token *tokens, size_t length,
                   const char *separator);
