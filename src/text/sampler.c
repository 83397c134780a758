#include "text/sampler.h"

#include "text/predict.h"

#include <math.h>

struct Sampler {
    const Estimator *estimator;
    double temperature;
    double *sums;    /* by gram: running sums among a context's followers, made on first use */
    GArray *choices; /* where a temperature meets smoothing, every token must be weighed */
};

Sampler *sampler_new(const Estimator *estimator, double temperature, GError **error)
{
    double *sums = g_try_new0(double, estimator->ngrams->level[estimator->settings.order + 2]);
    if (!sums)
        return fail_null(error, ERROR_LIMIT, "There is not enough memory. Use a lower order.");
    Sampler *sampler = g_new(Sampler, 1);
    *sampler = (Sampler){estimator, temperature, sums, NULL};
    if (temperature != 1 && estimator->lowest)
        sampler->choices = g_array_new(false, false, sizeof(Choice));
    return sampler;
}

void sampler_free(Sampler *sampler)
{
    if (!sampler)
        return;
    g_free(sampler->sums);
    g_clear_pointer(&sampler->choices, g_array_unref);
    g_free(sampler);
}

static void sum_followers(Sampler *sampler, GramId begin, GramId end, unsigned length)
{
    double most = 0, sum = 0;
    for (GramId gram = begin; gram < end; gram++) {
        sampler->sums[gram] = estimator_kept(sampler->estimator, gram, length);
        most = MAX(most, sampler->sums[gram]);
    }
    for (GramId gram = begin; gram < end; gram++) {
        double kept = sampler->sums[gram];
        sum += sampler->temperature == 1 ? kept : pow(kept / most, 1 / sampler->temperature);
        sampler->sums[gram] = sum;
    }
}

static GramId draw_follower(Sampler *sampler, GramId context, Random *random)
{
    const Ngrams *ngrams = sampler->estimator->ngrams;
    GramId gram = ngrams_begin(ngrams, context), end = ngrams_end(ngrams, context);
    if (end - gram == 1)
        return gram;
    if (sampler->sums[end - 1] == 0)
        sum_followers(sampler, gram, end, ngrams_length(ngrams, context));
    double point = random_unit(random) * sampler->sums[end - 1];
    for (GramId count = end - gram; count > 1; count -= count / 2)
        gram += sampler->sums[gram + count / 2 - 1] <= point ? count / 2 : 0;
    return gram;
}

/* Each context keeps the draw or, with the chance of its rest, hands it down. */
static Token draw_smoothed(Sampler *sampler, Context context, Random *random)
{
    const Estimator *estimator = sampler->estimator;
    const Gram *grams = estimator->ngrams->grams;
    if (estimator_uses_counts(estimator, context))
        for (GramId ending = context.gram;; ending = grams[ending].shorter) {
            if (random_unit(random) >= estimator->shares[ending].rest)
                return grams[draw_follower(sampler, ending, random)].token;
            if (ending == GRAM_ROOT || !estimator->counts)
                break;
        }
    return TOKEN_END + random_below(random, (uint32_t)estimator->outcomes);
}

static Token draw_tempered(Sampler *sampler, Context context, Random *random)
{
    GArray *choices = sampler->choices;
    estimator_choices(sampler->estimator, context, choices);
    g_array_index(choices, Choice, TOKEN_UNKNOWN - TOKEN_END).probability = 0;
    choices_temper(choices, sampler->temperature);
    return g_array_index(choices, Choice, choices_pick(choices, random_unit(random))).token;
}

GramId sampler_draw(Sampler *sampler, Context context, Random *random)
{
    if (!sampler->estimator->lowest)
        return draw_follower(sampler, context.gram, random);
    Token token = TOKEN_UNKNOWN;
    while (token == TOKEN_UNKNOWN)
        token = sampler->choices ? draw_tempered(sampler, context, random)
                                 : draw_smoothed(sampler, context, random);
    return estimator_gram(sampler->estimator, context, token);
}

size_t sampler_cost(const Sampler *sampler)
{
    return sampler->choices ? 1 + sampler->estimator->outcomes / 200 : 1;
}
