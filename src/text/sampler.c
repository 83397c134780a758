#include "text/sampler.h"

#include "text/predict.h"

#include <math.h>

struct Sampler {
    const Estimator *estimator;
    double temperature;
    double *sums; /* by gram: running sums among a context's followers, made on first use */

    /* Only where a temperature meets smoothing. */
    GArray *choices;
    double *lowest_sums; /* by token: running sums of the lowest probabilities, tempered */
    double most_lowest;
};

static void temper_lowest(Sampler *sampler)
{
    const double *lowest = sampler->estimator->lowest;
    Token limit = vocabulary_limit(sampler->estimator->model->vocabulary);
    for (Token token = TOKEN_END; token < limit; token++)
        sampler->most_lowest = MAX(sampler->most_lowest, lowest[token]);
    double *sums = sampler->lowest_sums = g_new0(double, limit);
    for (Token token = TOKEN_END; token < limit; token++) {
        double share = token == TOKEN_UNKNOWN ? 0 : lowest[token] / sampler->most_lowest;
        sums[token] = sums[token - 1] + pow(share, 1 / sampler->temperature);
    }
    sampler->choices = g_array_new(false, false, sizeof(Choice));
}

Sampler *sampler_new(const Estimator *estimator, double temperature, GError **error)
{
    double *sums = g_try_new0(double, estimator->ngrams->level[estimator->settings.order + 2]);
    if (!sums)
        return fail_null(error, ERROR_LIMIT, "There is not enough memory. Use a lower order.");
    Sampler *sampler = g_new(Sampler, 1);
    *sampler = (Sampler){.estimator = estimator, .temperature = temperature, .sums = sums};
    if (temperature != 1 && estimator->lowest)
        temper_lowest(sampler);
    return sampler;
}

void sampler_free(Sampler *sampler)
{
    if (!sampler)
        return;
    g_free(sampler->sums);
    g_free(sampler->lowest_sums);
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

/* The first of `count` running sums that is above the point. */
static size_t find_sum(const double *sums, size_t count, double point)
{
    size_t index = 0;
    for (; count > 1; count -= count / 2)
        index += sums[index + count / 2 - 1] <= point ? count / 2 : 0;
    return index;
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
    return gram + (GramId)find_sum(sampler->sums + gram, end - gram, point);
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

/* Every token has `reach` times its lowest probability, and the few that follow the context have
 * more. The first part is tempered once and for all, and each follower adds the difference. */
static Token draw_tempered(Sampler *sampler, Context context, Random *random)
{
    const Estimator *estimator = sampler->estimator;
    double reach = estimator_followers(estimator, context, sampler->choices);
    Choice *followers = (Choice *)sampler->choices->data;
    double power = 1 / sampler->temperature, most = reach * sampler->most_lowest;
    for (guint i = 0; i < sampler->choices->len; i++)
        most = MAX(most, followers[i].probability);
    double scale = pow(reach * sampler->most_lowest / most, power);
    Token limit = vocabulary_limit(estimator->model->vocabulary);
    const double *lowest = sampler->lowest_sums;
    double common = scale * lowest[limit - 1], total = common;
    for (guint i = 0; i < sampler->choices->len; i++) {
        Token token = followers[i].token;
        double raised = pow(followers[i].probability / most, power);
        total += followers[i].probability =
            MAX(0, raised - scale * (lowest[token] - lowest[token - 1]));
    }
    double point = random_unit(random) * total;
    return point < common || total == common
               ? (Token)find_sum(lowest, limit, point / scale)
               : followers[choices_pick(sampler->choices, point - common)].token;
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
    return sampler->choices ? 1 + sampler->estimator->outcomes / 1000 : 1;
}
