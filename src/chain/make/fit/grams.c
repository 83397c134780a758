#include "chain/make/fit/grams.h"

#include "base/number.h"

/* Makes each gram's count the sum of the repeats of its occurrences. */
static bool weigh(Ngrams *ngrams, const GArray *repeats, GError **error)
{
    for (GramId id = GRAM_ROOT + 1; id < ngrams_size(ngrams); id++) {
        Gram *gram = &ngrams->grams[id];
        guint64 sum = 0;
        for (guint32 i = 0; i < gram->count; i++)
            sum += g_array_index(repeats, guint32, ngrams->positions[gram->first + i]);
        if (sum > G_MAXUINT32)
            return fail(error, ERROR_LIMIT,
                        "The counts make more than %s sequences, or visits to one state. Divide "
                        "them all by the same number.",
                        number_grouped(G_MAXUINT32).text);
        gram->count = (guint32)sum;
    }
    g_clear_pointer(&ngrams->positions, g_free);
    return true;
}

Ngrams *count_sequences(const Sequences *sequences, unsigned order, Progress *progress,
                        GError **error)
{
    g_autoptr(Ngrams) ngrams =
        ngrams_count(sequences_tokens(sequences), sequences->tokens->len, order, progress, error);
    if (!ngrams || (sequences->repeats && !weigh(ngrams, sequences->repeats, error)))
        return NULL;
    return g_steal_pointer(&ngrams);
}

char *spell_tokens(const Vocabulary *vocabulary, const Token *tokens, size_t length,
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
