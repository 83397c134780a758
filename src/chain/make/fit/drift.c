#include "chain/make/fit/drift.h"

#include "chain/make/fit/grams.h"

typedef struct {
    const Sequences *sequences;
    const Ngrams *ngrams;
    Drift *drift;
    double strongest; /* the chi-square of the step that the drift names */
} Halves;

static double early_count(const Halves *halves, GramId id)
{
    const Gram *gram = &halves->ngrams->grams[id];
    guint32 middle = halves->sequences->tokens->len / 2, count = 0;
    for (guint32 i = 0; i < gram->count; i++)
        count += halves->ngrams->positions[gram->first + i] < middle;
    return count;
}

static void compare_state(const Token *tokens, GramId context, void *data)
{
    Halves *halves = data;
    const Ngrams *ngrams = halves->ngrams;
    if (ngrams->order > 0 && tokens[0] == TOKEN_START)
        return;
    GramId begin = ngrams_begin(ngrams, context), end = ngrams_end(ngrams, context);
    double total = (double)ngrams_followed(ngrams, context), all_early = 0, squares = 0;
    for (GramId gram = begin; gram < end; gram++)
        all_early += early_count(halves, gram);
    double all_late = total - all_early;
    if (all_early == 0 || all_late == 0 || end - begin < 2)
        return;

    Drift *drift = halves->drift;
    for (GramId gram = begin; gram < end; gram++) {
        double count = ngrams->grams[gram].count, early = early_count(halves, gram);
        double late = count - early, gap = early / all_early - late / all_late;
        squares += (early * early / all_early + late * late / all_late) / count;
        double strength = gap * gap * all_early * all_late * total / (count * (total - count));
        if (strength <= halves->strongest * (1 + 1e-9))
            continue;
        const Vocabulary *vocabulary = halves->sequences->vocabulary;
        halves->strongest = strength;
        g_free(drift->from);
        g_free(drift->to);
        drift->from = spell_tokens(vocabulary, tokens, ngrams->order, " ");
        drift->to = g_strdup(vocabulary_text(vocabulary, ngrams->grams[gram].token));
        drift->early = early / all_early;
        drift->late = late / all_late;
    }
    chi_square_add(&drift->test, total, squares, 2, end - begin);
}

Drift *drift_find(const Sequences *sequences, unsigned order, Progress *progress, GError **error)
{
    g_autoptr(Ngrams) ngrams = count_sequences(sequences, order, progress, error);
    if (!ngrams)
        return NULL;
    Drift *drift = g_new0(Drift, 1);
    Halves halves = {sequences, ngrams, drift, 0};
    ngrams_visit(ngrams, order, compare_state, &halves);
    drift->changed =
        chi_square_is_sound(&drift->test) && chi_square_p_value(&drift->test) < DRIFT_SIGNIFICANCE;
    return drift;
}

void drift_free(Drift *drift)
{
    if (!drift)
        return;
    g_free(drift->from);
    g_free(drift->to);
    g_free(drift);
}

char *drift_verdict(const Drift *drift)
{
    NumberText p_value = number_rounded(chi_square_p_value(&drift->test), 2);
    if (drift->test.freedom == 0)
        return g_strdup("No state has a choice of steps and occurs both early and late, so the "
                        "halves of the data cannot be compared.");
    if (!chi_square_is_sound(&drift->test))
        return g_strdup("There is too little data to tell whether the chain changes over time.");
    if (!drift->changed)
        return g_strdup_printf("The early and the late data fit the same chain (p = %s).",
                               p_value.text);
    return g_strdup_printf("The chain changes between the early and the late data (p = %s). Most "
                           "clearly, the chance of %s%s%s goes from %s to %s.",
                           p_value.text, drift->to, *drift->from ? " after " : "", drift->from,
                           number_rounded(drift->early, 2).text,
                           number_rounded(drift->late, 2).text);
}
