#include "text/predict.h"

#include "text/source.h"
#include "text/tokens.h"

#include <math.h>

static int compare_choices(const void *first, const void *second)
{
    const Choice *a = first, *b = second;
    if (a->probability != b->probability)
        return a->probability > b->probability ? -1 : 1;
    /* The reserved tokens wrap around, to come after the words. */
    return a->token - TOKEN_FIRST < b->token - TOKEN_FIRST ? -1 : a->token != b->token;
}

static void choices_rank(GArray *choices)
{
    g_array_sort(choices, compare_choices);
}

void choices_temper(GArray *choices, double temperature)
{
    Choice *all = (Choice *)choices->data;
    double most = 0, sum = 0;
    for (guint i = 0; i < choices->len; i++)
        most = MAX(most, all[i].probability);
    double given = 0, raised = 0; /* rare words come in runs of one probability */
    for (guint i = 0; i < choices->len; i++) {
        if (all[i].probability != given) {
            given = all[i].probability;
            raised = pow(given / most, 1 / temperature);
        }
        sum += all[i].probability = raised;
    }
    for (guint i = 0; i < choices->len && sum > 0; i++)
        all[i].probability /= sum;
}

size_t choices_pick(const GArray *choices, double point)
{
    size_t picked = 0;
    for (guint i = 0; i < choices->len && point >= 0; i++) {
        double probability = g_array_index(choices, Choice, i).probability;
        if (probability > 0)
            picked = i;
        point -= probability;
    }
    return picked;
}

static void keep_completions(GArray *choices, const Vocabulary *vocabulary, const char *prefix)
{
    TokenKey key;
    Choice *all = (Choice *)choices->data;
    guint kept = 0;
    if (strlen(prefix) <= TOKEN_MAX_BYTES) {
        token_key(span_of(prefix), &key);
        for (guint i = 0; i < choices->len; i++)
            if (all[i].token >= TOKEN_FIRST &&
                strncmp(vocabulary_text(vocabulary, all[i].token), key.text, key.length) == 0)
                all[kept++] = all[i];
    }
    g_array_set_size(choices, kept);
}

/* Gathers candidates, and thins them out whenever they are twice too many. */
GArray *choices_best(const GArray *choices, size_t top)
{
    GArray *best = g_array_new(false, false, sizeof(Choice));
    Choice worst = {TOKEN_FIRST, -1};
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        if (choice->probability < worst.probability || choice->token == TOKEN_UNKNOWN ||
            compare_choices(choice, &worst) > 0)
            continue;
        if (g_array_append_vals(best, choice, 1)->len == 2 * top) {
            choices_rank(best);
            worst = g_array_index(g_array_set_size(best, (guint)top), Choice, top - 1);
        }
    }
    choices_rank(best);
    return g_array_set_size(best, (guint)MIN(best->len, top));
}

GArray *predict_next(const Estimator *estimator, Context *context, const char *prefix, size_t top)
{
    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Choice));
    for (;; context->gram = estimator->ngrams->grams[context->gram].shorter) {
        estimator_choices(estimator, *context, choices);
        if (prefix && *prefix)
            keep_completions(choices, estimator->model->vocabulary, prefix);
        if (choices->len > 0 || context->gram == GRAM_ROOT || estimator->lowest)
            break;
    }
    if (top > 0)
        return choices_best(choices, top);
    choices_rank(choices);
    return g_steal_pointer(&choices);
}

Span predict_spelling(const Estimator *estimator, Context context, Token token)
{
    GramId gram = estimator_gram(estimator, context, token);
    return gram == GRAM_NONE ? span_of(vocabulary_text(estimator->model->vocabulary, token))
                             : source_spelling(estimator->model, gram);
}

const char *predict_unfinished(const char *typed)
{
    Span rest = span_of(typed), word = {rest.end, rest.end};
    while (token_next(&rest, UNIT_WORD, &word))
        continue;
    bool goes_on = word.end == rest.end || (character_in(g_utf8_get_char(word.end), "'’-") &&
                                            g_utf8_next_char(word.end) == rest.end);
    return goes_on && !character_is_unspaced(character_at(word.begin, word.end)) ? word.begin
                                                                                 : rest.end;
}
