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

void choices_rank(GArray *choices)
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

/* Gathers candidates at the front, and thins them out whenever they are twice too many. */
void choices_keep_best(GArray *choices, size_t top)
{
    Choice *all = (Choice *)choices->data, worst = {TOKEN_FIRST, -1};
    size_t kept = 0;
    for (guint i = 0, count = choices->len; i < count; i++) {
        if (all[i].probability < worst.probability || all[i].token == TOKEN_UNKNOWN ||
            compare_choices(&all[i], &worst) > 0)
            continue;
        all[kept++] = all[i];
        if (kept == 2 * top) {
            qsort(all, kept, sizeof *all, compare_choices);
            kept = top;
            worst = all[top - 1];
        }
    }
    choices_rank(g_array_set_size(choices, (guint)kept));
    g_array_set_size(choices, (guint)MIN(kept, top));
}

GArray *predict_next(const Estimator *estimator, Context *context, const char *prefix, size_t top)
{
    GArray *choices = g_array_new(false, false, sizeof(Choice));
    for (;; context->gram = estimator->ngrams->grams[context->gram].shorter) {
        estimator_choices(estimator, *context, choices);
        if (prefix && *prefix)
            keep_completions(choices, estimator->model->vocabulary, prefix);
        if (choices->len > 0 || context->gram == GRAM_ROOT || estimator->lowest)
            break;
    }
    if (top > 0)
        choices_keep_best(choices, top);
    else
        choices_rank(choices);
    return choices;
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
