#include "text/steering.h"

/* After k sweeps every path of up to k tokens is accounted for, and many longer ones. */
enum {
    SWEEPS = 12
};

struct Steering {
    const Estimator *estimator;
    GramId goal, past_goal; /* the first gram that is longer than the goal */
    double *chances;        /* by context */
};

bool steering_has_arrived(const Steering *steering, GramId gram)
{
    while (gram >= steering->past_goal)
        gram = steering->estimator->ngrams->grams[gram].shorter;
    return gram == steering->goal;
}

static double chance_after(const Steering *steering, GramId gram)
{
    const Estimator *estimator = steering->estimator;
    const Gram *grams = estimator->ngrams->grams;
    if (grams[gram].token == grams[steering->goal].token && steering_has_arrived(steering, gram))
        return 1;
    if (grams[gram].token == TOKEN_END)
        return 0;
    return steering->chances[estimator_advance(estimator, (Context){0}, gram).gram];
}

/* Improves every chance once. True if some context has found its first way to the goal. */
static bool sweep(Steering *steering)
{
    const Estimator *estimator = steering->estimator;
    const Ngrams *ngrams = estimator->ngrams;
    bool spread = false;
    for (GramId context = ngrams->level[estimator->settings.order + 1]; context-- > 0;) {
        double sum = 0, total = 0;
        for (GramId gram = ngrams_begin(ngrams, context); gram < ngrams_end(ngrams, context);
             gram++) {
            sum += estimator_weight(estimator, gram) * chance_after(steering, gram);
            total += estimator_weight(estimator, gram);
        }
        spread |= sum > 0 && steering->chances[context] == 0;
        /* The floor keeps a long way from underflowing to no way. */
        steering->chances[context] = sum > 0 ? MAX(sum / total, 1e-250) : 0;
    }
    return spread;
}

Steering *steering_new(const Estimator *estimator, GramId goal, Context from, Progress *progress,
                       GError **error)
{
    const Ngrams *ngrams = estimator->ngrams;
    g_autoptr(Steering) steering = g_new(Steering, 1);
    *steering = (Steering){estimator, goal, ngrams->level[ngrams_length(ngrams, goal) + 1],
                           g_try_new0(double, ngrams->level[estimator->settings.order + 1])};
    if (!steering->chances)
        return fail_null(error, ERROR_LIMIT, "There is not enough memory. Use a lower order.");
    progress_begin(progress, "Finding ways to the word");
    bool spreading = true;
    for (unsigned i = 0; i < SWEEPS || (spreading && !steering_can_reach(steering, from)); i++) {
        if (!progress_update(progress, i / (i + SWEEPS / 3.0), error))
            return NULL;
        spreading = sweep(steering);
    }
    return g_steal_pointer(&steering);
}

void steering_free(Steering *steering)
{
    if (steering)
        g_free(steering->chances);
    g_free(steering);
}

bool steering_can_reach(const Steering *steering, Context context)
{
    return steering->chances[context.gram] > 0;
}

GramId steering_draw(const Steering *steering, Context context, Random *random)
{
    const Estimator *estimator = steering->estimator;
    GramId begin = ngrams_begin(estimator->ngrams, context.gram), drawn = begin;
    double sum = 0;
    for (GramId gram = begin; gram < ngrams_end(estimator->ngrams, context.gram); gram++) {
        double weight = estimator_weight(estimator, gram) * chance_after(steering, gram);
        sum += weight;
        if (weight > 0 && random_unit(random) * sum <= weight)
            drawn = gram;
    }
    return drawn;
}
