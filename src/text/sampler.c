#include "text/sampler.h"

#include <math.h>

/* A context's smoothed distribution under a temperature. A token's weight is its probability over
 * `most`, raised to 1 / temperature. */
typedef struct {
    double most;  /* the highest probability; 0 until the context is first used */
    double total; /* of the weights */
    double rest;  /* the share of that which the shorter context accounts for */
} Tempered;

struct TokenSampler {
    const Estimator *estimator;
    double temperature;
    double *sums;       /* by gram: running sums among a context's followers, made on first use */
    Tempered *tempered; /* by context, where a temperature meets smoothing; else NULL */
};

TokenSampler *sampler_new(const Estimator *estimator, double temperature, GError **error)
{
    const GramId *level = estimator->ngrams->level + estimator->settings.order;
    bool tempered = temperature != 1 && estimator->lowest;
    g_autoptr(TokenSampler) sampler = g_new(TokenSampler, 1);
    *sampler = (TokenSampler){estimator, temperature, g_try_new0(double, level[2]),
                              tempered ? g_try_new0(Tempered, level[1]) : NULL};
    if (!sampler->sums || (tempered && !sampler->tempered))
        return fail_null(error, ERROR_LIMIT, "There is not enough memory. Use a lower order.");
    return g_steal_pointer(&sampler);
}

void sampler_free(TokenSampler *sampler)
{
    if (!sampler)
        return;
    g_free(sampler->sums);
    g_free(sampler->tempered);
    g_free(sampler);
}

static void sum_followers(TokenSampler *sampler, GramId begin, GramId end, unsigned length)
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

static GramId draw_follower(TokenSampler *sampler, GramId context, Random *random)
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

/* Whether the context shares its rest out evenly, and not by a shorter one. */
static bool is_last(const Estimator *estimator, GramId context)
{
    return context == GRAM_ROOT || !estimator->counts;
}

static double own_part(const Estimator *estimator, GramId context, GramId gram, unsigned length)
{
    return estimator_kept(estimator, gram, length) / estimator->shares[context].total;
}

/* What a follower of a context of `length` tokens gets from that context's rest. */
static double shared_part(const Estimator *estimator, GramId context, GramId gram, unsigned length)
{
    double reach = estimator->shares[context].rest, sum = 0;
    while (!is_last(estimator, context)) {
        context = estimator->ngrams->grams[context].shorter;
        gram = estimator->ngrams->grams[gram].shorter;
        sum += reach * own_part(estimator, context, gram, --length);
        reach *= estimator->shares[context].rest;
    }
    return sum + reach / (double)estimator->outcomes;
}

/* The weights are the shorter context's, scaled, and each follower adds what it has beyond that. So
 * a draw can be handed down as it is without a temperature. */
static void temper(TokenSampler *sampler, GramId context)
{
    const Estimator *estimator = sampler->estimator;
    const Ngrams *ngrams = estimator->ngrams;
    Tempered even = {1 / (double)estimator->outcomes, (double)estimator->outcomes, 0};
    const Tempered *shorter =
        is_last(estimator, context) ? &even : &sampler->tempered[ngrams->grams[context].shorter];
    GramId begin = ngrams_begin(ngrams, context), end = ngrams_end(ngrams, context);
    unsigned length = ngrams_length(ngrams, context);
    double most_shared = estimator->shares[context].rest * shorter->most, most = most_shared;
    double *sums = sampler->sums, power = 1 / sampler->temperature, sum = 0;
    for (GramId gram = begin; gram < end; gram++) {
        sums[gram] = shared_part(estimator, context, gram, length);
        most = fmax(most, own_part(estimator, context, gram, length) + sums[gram]);
    }
    for (GramId gram = begin; gram < end; gram++) {
        double probability = own_part(estimator, context, gram, length) + sums[gram];
        sum += fdim(pow(probability / most, power), pow(sums[gram] / most, power));
        sums[gram] = sum;
    }
    double shared = pow(most_shared / most, power) * shorter->total;
    sampler->tempered[context] = (Tempered){most, shared + sum, shared / (shared + sum)};
}

/* Tempers the context's endings on first use, shortest first. */
static double tempered_rest(TokenSampler *sampler, GramId context)
{
    const Gram *grams = sampler->estimator->ngrams->grams;
    while (sampler->tempered[context].most == 0) {
        GramId ending = context;
        while (!is_last(sampler->estimator, ending) &&
               sampler->tempered[grams[ending].shorter].most == 0)
            ending = grams[ending].shorter;
        temper(sampler, ending);
    }
    return sampler->tempered[context].rest;
}

/* Each context keeps the draw or, with the chance of its rest, hands it down. */
static Token draw_smoothed(TokenSampler *sampler, Context context, Random *random)
{
    const Estimator *estimator = sampler->estimator;
    const Gram *grams = estimator->ngrams->grams;
    if (estimator_uses_counts(estimator, context))
        for (GramId ending = context.gram;; ending = grams[ending].shorter) {
            double rest =
                sampler->tempered ? tempered_rest(sampler, ending) : estimator->shares[ending].rest;
            if (random_unit(random) >= rest)
                return grams[draw_follower(sampler, ending, random)].token;
            if (is_last(estimator, ending))
                break;
        }
    return TOKEN_END + random_below(random, (uint32_t)estimator->outcomes);
}

GramId sampler_draw(TokenSampler *sampler, Context context, Random *random)
{
    if (!sampler->estimator->lowest)
        return draw_follower(sampler, context.gram, random);
    Token token = TOKEN_UNKNOWN;
    while (token == TOKEN_UNKNOWN)
        token = draw_smoothed(sampler, context, random);
    return estimator_gram(sampler->estimator, context, token);
}
