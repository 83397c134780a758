/* Observed sequences of symbols, laid out as the n-gram counter takes them. */
#pragma once

#include "chain/chain.h"
#include "text/vocabulary.h"

typedef struct {
    Vocabulary *vocabulary;
    GArray *tokens; /* each sequence is TOKEN_START and at least one symbol */
    size_t count;   /* of sequences */
    bool open;      /* the next symbol continues the last one */

    /* Each is NULL, or has an entry for each token. */
    GArray *repeats; /* guint32: how many times its sequence happened; else once */
    GArray *moments; /* double: when it was seen; else the tokens are in the order of time */
} Sequences;

Sequences *sequences_new(void);
void sequences_free(Sequences *sequences);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sequences, sequences_free)

/* Appends a token of the vocabulary. */
void sequences_add(Sequences *sequences, Token token);

/* The next symbol will open a new sequence. */
static inline void sequences_break(Sequences *sequences)
{
    sequences->open = false;
}

static inline const Token *sequences_tokens(const Sequences *sequences)
{
    return (const Token *)(void *)sequences->tokens->data;
}

static inline size_t sequences_symbol_count(const Sequences *sequences)
{
    return sequences->tokens->len - sequences->count;
}

/* One sequence of the chain's names. Its symbols keep the chain's order. */
Sequences *sequences_from_walk(const Chain *chain, const State *walk, size_t length);
