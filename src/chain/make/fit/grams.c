#include "chain/make/fit/grams.h"

#include "base/number.h"

bool weigh_grams(Ngrams *ngrams, const Sequences *sequences, GError **error)
{
    if (!sequences->repeats)
        return true;
    for (GramId id = GRAM_ROOT + 1; id < ngrams_size(ngrams); id++) {
        Gram *gram = &ngrams->grams[id];
        guint64 sum = 0;
        for (guint32 i = 0; i < gram->count; i++)
            sum += sequences_repeats(sequences, ngrams->positions[gram->first + i]);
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
    return ngrams && weigh_grams(ngrams, sequences, error) ? g_steal_pointer(&ngrams) : NULL;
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
