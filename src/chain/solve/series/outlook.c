/* The rate g obeys M·g = g, and M lifts no largest entry. So terms that are within a share of g,
 * give or take a constant, stay so. And if h = b - g + M·h, then n terms add up to
 * n·g + h - M^n·h, where h is no larger than what is gathered on the way to a class's root. */
#include "chain/solve/series/outlook.h"

#include "base/fraction.h"
#include "chain/solve/linear/system.h"
#include "chain/solve/stationary.h"

#include <flint/ulong_extras.h>

/* Shares of a result: how near to the rate counts as there, and what may be left out. */
#define SETTLED 1e-11
#define NEGLIGIBLE 1e-16

#define SOLUTION_ERROR 2e-12

static bool lasts(const Series *series, const StateClass *class)
{
    for (State k = 0; k < class->size; k++)
        if (!series->inside[class->states[k]])
            return false;
    return series_growth(series) == 0;
}

/* Also takes a root of each class that is never left out of `open`. */
static bool find_rate(Outlook *outlook, const Series *series, bool *open)
{
    const Chain *chain = series->problem->chain;
    g_autoptr(Classes) classes = classes_find(chain);
    g_autoptr(Stationary) stationary = NULL;
    g_autofree bool *passed = g_memdup2(open, chain->size * sizeof(bool));
    for (State c = 0; c < classes->closed_count; c++) {
        const StateClass *class = closed_class(classes, c);
        if (!lasts(series, class))
            continue;
        if (!stationary && !(stationary = stationary_find(chain, ARITHMETIC_FLOAT,
                                                          series->problem->progress, NULL)))
            return false;
        State root = stationary_likeliest(stationary, class);
        Vector share = stationary_shares(stationary, false);
        for (const State *s = class->states; s < class->states + class->size; s++)
            vector_add_product(outlook->rate, root, &share, *s, series->term, *s);
        for (const State *s = class->states; s < class->states + class->size; s++) {
            outlook->rate->wide[*s] = outlook->rate->wide[root];
            passed[*s] = false;
        }
        open[root] = false;
        if (outlook->period <= chain->size)
            outlook->period *= class->period / n_gcd(outlook->period, class->period);
    }
    if (outlook->period > chain->size)
        outlook->period = 1;
    g_autoptr(System) system = system_new(series->problem, passed);
    return system_solve(system, BACKWARD, outlook->rate, NULL);
}

static bool find_passing(Outlook *outlook, const Series *series, const bool *open)
{
    g_autoptr(Vector) steps = vector_for_states(series->problem);
    for (State i = 0; i < steps->count; i++)
        if (open[i]) {
            vector_set_integer(steps, i, 1);
            vector_add(outlook->passing, i, series->term, i);
        }
    g_autoptr(System) system = system_new(series->problem, open);
    if (series->discount) {
        g_auto(Fraction) decay = FRACTION(0, 1);
        fmpq_inv(&decay, series->discount);
        g_autoptr(Vector) undiscount = vector_from_fraction(&decay, false);
        vector_scale(steps, undiscount);
        vector_scale(outlook->passing, undiscount);
        fmpq_sub_si(&decay, &decay, 1);
        system_set_decay(system, &decay);
    }
    if (!system_solve(system, BACKWARD, steps, NULL))
        return false;
    outlook->longest = vector_largest(steps);
    return system_solve(system, BACKWARD, outlook->passing, NULL);
}

Outlook *outlook_new(const Series *series)
{
    const Problem *problem = series->problem;
    g_autoptr(Outlook) outlook = g_new(Outlook, 1);
    *outlook = (Outlook){vector_for_states(problem), 1, vector_for_states(problem), WIDE_ZERO};
    g_autofree bool *open = g_memdup2(series->inside, problem->chain->size * sizeof(bool));
    return find_rate(outlook, series, open) && find_passing(outlook, series, open)
               ? g_steal_pointer(&outlook)
               : NULL;
}

void outlook_free(Outlook *outlook)
{
    if (!outlook)
        return;
    vector_free(outlook->rate);
    vector_free(outlook->passing);
    g_free(outlook);
}

/* Whether an amount is too small to show in a total, or in the last term if that matters. */
static bool is_negligible(const Series *series, Wide amount, Wide total)
{
    Wide least = wide_from(SMALLEST_RESULT);
    return !wide_less(wide_times(series->needs_last ? least : wide_max(total, least), NEGLIGIBLE),
                      amount);
}

/* Takes the total. */
static bool finish(Series *series, Vector *total, double error)
{
    series->faded = !wide_is_zero(vector_largest(series->term));
    series->error += error;
    series->left = 0;
    vector_free(series->total);
    series->total = total;
    vector_free(series->term);
    series->term = vector_for_states(series->problem);
    return true;
}

bool outlook_finish_far(const Outlook *outlook, Series *series)
{
    /* By Markov's inequality, e mean times leave at most 1/e of what is still on its way. */
    double left = (double)series->left, most_spells = 1e4;
    double spells = fmin(floor(left / (G_E * (wide_to_double(outlook->longest) + 1))), most_spells);
    Wide passing = vector_largest(outlook->passing);
    Wide late = wide_multiply(passing, wide_from_power(1, -(int64_t)(spells / M_LN2)));
    Wide offset = wide_add(wide_add(passing, vector_largest(series->term)),
                           wide_multiply(vector_largest(outlook->rate), outlook->longest));
    g_autoptr(Vector) total = vector_copy(series->total);
    double error = 0;
    for (State i = 0; i < total->count; i++) {
        Wide *sum = &total->wide[i], rate = outlook->rate->wide[i];
        if (!wide_is_zero(rate)) {
            *sum = wide_add(*sum, wide_times(rate, left));
            error = fmax(error, 3 * wide_ratio(offset, *sum));
        } else if (series->inside[i]) {
            *sum = wide_add(wide_subtract(*sum, series->term->wide[i]), outlook->passing->wide[i]);
            if (!is_negligible(series, late, *sum))
                return false;
        }
    }
    return error <= 100 * SETTLED &&
           finish(series, g_steal_pointer(&total), error + SOLUTION_ERROR);
}

bool outlook_finish_settled(const Outlook *outlook, Series *series, const Vector *recent,
                            guint64 count)
{
    Wide stray = WIDE_ZERO;
    g_autoptr(Vector) total = vector_copy(series->total);
    for (State i = 0; i < total->count; i++) {
        Wide rate = outlook ? outlook->rate->wide[i] : WIDE_ZERO;
        Wide due = wide_times(rate, (double)count);
        Wide gap = wide_abs(wide_subtract(recent->wide[i], due));
        stray = wide_max(stray, wide_subtract(gap, wide_times(due, SETTLED)));
        total->wide[i] = wide_add(total->wide[i], wide_times(rate, (double)series->left));
    }
    stray = wide_times(stray, (double)series->left / (double)count);
    for (State i = 0; i < total->count; i++)
        if (series->inside[i] && !is_negligible(series, stray, total->wide[i]))
            return false;
    return finish(series, g_steal_pointer(&total), outlook ? SETTLED + SOLUTION_ERROR : 0);
}
