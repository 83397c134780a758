#include "chain/solve/hitting.h"

#include "chain/solve/reach.h"
#include "chain/solve/variance.h"

static Values *find_probability(const Problem *problem, const bool *target, const Reach *reach,
                                GError **error)
{
    g_autoptr(Vector) chance = vector_for_states(problem);
    for (State i = 0; i < chance->count; i++)
        vector_set_integer(chance, i, target[i] || reach->surely[i]);
    g_autoptr(System) system = system_new(problem, reach->maybe);
    if (!system_solve(system, BACKWARD, chance, error))
        return NULL;
    return vector_to_probabilities(chance, "hitting probabilities", problem->progress);
}

/* The chance and the mean are worth having even without the variance. */
static bool add_variance(Hitting *hitting, const Problem *problem, System *system,
                         const Reach *reach, const Vector *mean, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Vector) variance = variance_find(problem, system, reach->surely, mean, &failure);
    if (g_error_matches(failure, MARKOV_ERROR, ERROR_CANCELLED)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (variance) {
        hitting->variance = vector_to_capped(variance, "variances", problem->progress);
        return true;
    }
    progress_notice(problem->progress, "No variances are given. %s", failure->message);
    hitting->variance = values_new(mean->count, false);
    for (size_t i = 0; i < mean->count; i++)
        hitting->variance->real[i] = reach->surely[i] ? NAN : 0;
    return true;
}

Hitting *hitting_find(const Chain *chain, const bool *target, Arithmetic arithmetic,
                      Progress *progress, GError **error)
{
    Problem problem;
    if (!problem_init(&problem, chain, NULL, arithmetic, progress, error))
        return NULL;
    g_auto(Reach) reach = reach_find(chain, target);
    g_autoptr(Hitting) hitting = g_new0(Hitting, 1);
    hitting->probability = find_probability(&problem, target, &reach, error);

    g_autoptr(Vector) mean = vector_for_states(&problem);
    for (State i = 0; i < chain->size; i++)
        vector_set_integer(mean, i, reach.surely[i]);
    g_autoptr(System) system = system_new(&problem, reach.surely);
    if (!hitting->probability || !system_solve(system, BACKWARD, mean, error))
        return NULL;
    hitting->mean = arithmetic == ARITHMETIC_EXACT
                        ? vector_to_capped(mean, "mean times", progress)
                        : vector_to_values(mean, "mean times", progress, error);
    if (!hitting->mean || !add_variance(hitting, &problem, system, &reach, mean, error))
        return NULL;

    for (State i = 0; i < chain->size; i++)
        if (!target[i] && !reach.surely[i])
            hitting->mean->real[i] = hitting->variance->real[i] = INFINITY;
    return g_steal_pointer(&hitting);
}

void hitting_free(Hitting *hitting)
{
    if (!hitting)
        return;
    values_free(hitting->probability);
    values_free(hitting->mean);
    values_free(hitting->variance);
    g_free(hitting);
}
