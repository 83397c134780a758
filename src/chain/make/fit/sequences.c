#include "chain/make/fit/sequences.h"

#include <string.h>

Sequences *sequences_new(void)
{
    Sequences *sequences = g_new(Sequences, 1);
    *sequences = (Sequences){.vocabulary = vocabulary_new(),
                             .tokens = g_array_new(FALSE, FALSE, sizeof(Token))};
    return sequences;
}

void sequences_free(Sequences *sequences)
{
    if (!sequences)
        return;
    vocabulary_free(sequences->vocabulary);
    g_array_unref(sequences->tokens);
    g_clear_pointer(&sequences->repeats, g_array_unref);
    g_clear_pointer(&sequences->moments, g_array_unref);
    g_free(sequences);
}

void sequences_add(Sequences *sequences, Token token)
{
    if (!sequences->open) {
        Token start = TOKEN_START;
        g_array_append_val(sequences->tokens, start);
        sequences->count++;
        sequences->open = true;
    }
    g_array_append_val(sequences->tokens, token);
}

Sequences *sequences_from_walk(const Chain *chain, const State *walk, size_t length)
{
    Sequences *sequences = sequences_new();
    for (State state = 0; state < chain->size; state++)
        vocabulary_add(sequences->vocabulary, chain->names[state], strlen(chain->names[state]));
    for (size_t i = 0; i < length; i++)
        sequences_add(sequences, TOKEN_FIRST + walk[i]);
    return sequences;
}
