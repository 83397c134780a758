#include "chain/run/stopping.h"

#include "chain/draft.h"
#include "chain/run/step.h"
#include "chain/run/stepper.h"
#include "chain/solve/linear/system.h"

#define QUICK_WORK 3e7 /* steps times edges */

/* So small a chance, taken at each of 1e18 steps, changes no eighth digit. */
#define TICK 1e-30

void stopping_clear(Stopping *stopping)
{
    g_clear_pointer(&stopping->ends, values_free);
    g_clear_pointer(&stopping->mean_steps, values_free);
}

static void conclude(Stopping *stopping, const Vector *ends, const Vector *mean, Progress *progress)
{
    stopping->ends = vector_to_probabilities(ends, "chances of ending", progress);
    stopping->mean_steps = vector_to_capped(mean, "mean times", progress);
}

/* Moves what lies outside `going` from `held` to `ends`, and adds the rest to mean[0]. False if
 * nothing is left. */
static bool sift(Vector *held, const bool *going, Vector *ends, Vector *mean)
{
    bool any = false;
    for (size_t i = 0; i < held->count; i++)
        if (going[i]) {
            vector_add(mean, 0, held, i);
            any |= vector_sign(held, i) != 0;
        } else {
            vector_add(ends, i, held, i);
            vector_set_integer(held, i, 0);
        }
    return any;
}

static bool solve_unbounded(Stopping *stopping, const Problem *problem, const Values *start,
                            const bool *going, GError **error)
{
    g_autoptr(Vector) visits = vector_from_values(start, problem->fractions);
    g_autoptr(Vector) ends = vector_for_states(problem);
    g_autoptr(Vector) mean = vector_new(1, problem->fractions);
    sift(visits, going, ends, mean);
    g_autoptr(System) system = system_new(problem, going);
    if (!system_solve(system, FORWARD, visits, error))
        return false;
    vector_set_integer(mean, 0, 0);
    sift(visits, going, ends, mean);
    g_autofree bool *stopped = g_new(bool, ends->count);
    for (size_t i = 0; i < ends->count; i++)
        stopped[i] = !going[i];
    vector_add_step(ends, stopped, visits, FORWARD, problem);
    conclude(stopping, ends, mean, problem->progress);
    return true;
}

static bool step_singly(Stopping *stopping, Stepper *stepper, const Values *start,
                        const bool *going, guint64 steps, GError **error)
{
    const Problem *problem = &stepper->problem;
    g_autoptr(Vector) now = vector_from_values(start, problem->fractions);
    g_autoptr(Vector) ends = vector_for_states(problem);
    g_autoptr(Vector) mean = vector_new(1, problem->fractions);
    if (!stepper_plan(stepper, (StepPlan){steps, 1, (double)now->count}, error))
        return false;
    for (guint64 time = 0; time < steps && sift(now, going, ends, mean); time++)
        if (!stepper_advance(stepper, &now, error))
            return false;
    vector_add_all(ends, now);
    conclude(stopping, ends, mean, problem->progress);
    return true;
}

/* The chain that stands still outside `going`, and within it leaks TICK a step into one more
 * state, which so counts the steps. */
static Chain *add_clock(const Chain *chain, const bool *going, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    State clock = chain->size;
    for (State i = 0; i <= clock; i++)
        if (draft_add_state(draft, number_whole(i).text, error) == NO_STATE)
            return NULL;
    for (State i = 0; i <= clock; i++) {
        if (i == clock || !going[i]) {
            draft_set_real(draft, i, i, 1);
            continue;
        }
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++)
            draft_set_real(draft, i, chain->target[e], chain->probability[e]);
        draft_set_real(draft, i, clock, TICK);
    }
    return draft_build_weights(draft, NULL, error);
}

static bool step_far(Stopping *stopping, const Chain *chain, const Values *start, const bool *going,
                     guint64 steps, Progress *progress, GError **error)
{
    g_autoptr(Chain) clocked = add_clock(chain, going, error);
    g_autoptr(Values) longer = values_new(start->count + 1, false);
    memcpy(longer->real, start->real, start->count * sizeof(double));
    g_autoptr(Values) last =
        clocked ? step_distribution(clocked, longer, steps, ARITHMETIC_FLOAT, progress, error)
                : NULL;
    if (!last)
        return false;
    Values ends = values_slice(last, 0, chain->size);
    stopping->ends = values_copy(&ends);
    stopping->mean_steps = values_new(1, false);
    stopping->mean_steps->real[0] = last->real[chain->size] / TICK;
    return true;
}

/* A walk that nothing but time stops. */
static bool step_freely(Stopping *stopping, const Chain *chain, const Values *start, guint64 steps,
                        Arithmetic arithmetic, Progress *progress, GError **error)
{
    stopping->ends = step_distribution(chain, start, steps, arithmetic, progress, error);
    if (!stopping->ends)
        return false;
    stopping->mean_steps = values_new(1, stopping->ends->exact);
    stopping->mean_steps->real[0] = (double)steps;
    if (stopping->ends->exact)
        fmpq_set_ui(stopping->mean_steps->exact, steps, 1);
    return true;
}

bool stopping_find(Stopping *stopping, const Chain *chain, const Values *start, const bool *going,
                   guint64 most_steps, Arithmetic arithmetic, Progress *progress, GError **error)
{
    if (!memchr(going, false, chain->size))
        return step_freely(stopping, chain, start, most_steps, arithmetic, progress, error);
    Problem problem;
    if (most_steps == G_MAXUINT64)
        return problem_init(&problem, chain, start, arithmetic, progress, error) &&
               solve_unbounded(stopping, &problem, start, going, error);
    if (arithmetic != ARITHMETIC_EXACT &&
        (double)most_steps * (double)chain_edge_count(chain) > QUICK_WORK)
        return step_far(stopping, chain, start, going, most_steps, progress, error);
    g_auto(Stepper) stepper = {0};
    if (!stepper_init(&stepper, chain, start, arithmetic, progress, error))
        return false;
    GError *failure = NULL;
    while (!step_singly(stopping, &stepper, start, going, most_steps, &failure))
        if (!problem_fall_back(&stepper.problem, g_steal_pointer(&failure), error))
            return false;
    return true;
}
