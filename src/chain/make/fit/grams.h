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

static inline Ngrams *count_sequences(const Sequences *sequences, unsigned order,
                                      Progress *progress, GError **error)
{
    return ngrams_count(sequences_tokens(sequences), sequences->tokens->len, order, progress,
                        error);
}

/* The strings of the tokens, with `separator` between them. The caller frees the text. */
static inline char *spell_tokens(const Vocabulary *vocabulary, const Token *tokens, size_t length,
                                 const char *separator)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < length; i++) {
        g_string_append(text, i ? separator : "");
        g_string_append(text,
                        tokens[i] == TOKEN_START ? "^" : vocabulary_text(vocabulary, tokens[i]));
    }
    return g_string_free(text, FALSE);
}
