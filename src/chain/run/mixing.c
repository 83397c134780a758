#include "chain/run/mixing.h"

#include "chain/run/dense.h"
#include "chain/solve/stationary.h"

#include <math.h>

#define KEPT_POWERS 30 /* the binary digits of the answer */
#define MAX_SQUARINGS 996
#define TIE 1e-12 /* a distance that is the bound but for rounding counts as within it */

static bool is_mixed(const Dense *power, const double *limit, double distance)
{
    for (size_t i = 0; i < power->rows; i++) {
        double sum = 0;
        for (size_t j = 0; j < power->size; j++)
            sum += fabs(power->cells[i * power->size + j] / DENSE_UNIT - limit[j]);
        if (sum / 2 > distance * (1 + TIE))
            return false;
    }
    return true;
}

/* The distance never rises, so double the time until the chain has mixed, then halve the range. */
static bool search_time(const Chain *chain, const double *limit, double distance, double *time,
                        Progress *progress, GError **error)
{
    g_autoptr(GPtrArray) powers = g_ptr_array_new_with_free_func((GDestroyNotify)dense_free);
    g_autoptr(Dense) next = dense_from_chain(chain);
    int squarings = 0;
    progress_begin(progress, "Finding the mixing time");
    for (; !is_mixed(next, limit, distance); squarings++) {
        if (squarings == MAX_SQUARINGS)
            return fail(error, ERROR_LIMIT, "The mixing time is beyond 1e300.");
        if (!progress_update(progress, squarings / (2.0 * squarings + 8), error))
            return false;
        if (powers->len == KEPT_POWERS)
            g_ptr_array_remove_index(powers, 0);
        g_ptr_array_add(powers, next);
        next = dense_product(next, next);
    }
    g_autoptr(Dense) unmixed = NULL;
    *time = 1;
    for (guint kept = powers->len; powers->len > 0;) {
        if (!progress_update(progress, 1 - 0.5 * powers->len / kept, error))
            return false;
        g_autoptr(Dense) trial = g_ptr_array_steal_index(powers, powers->len - 1);
        squarings--;
        if (unmixed)
            dense_multiply(&trial, unmixed);
        if (!is_mixed(trial, limit, distance)) {
            *time += ldexp(1, squarings);
            dense_free(unmixed);
            unmixed = g_steal_pointer(&trial);
        }
    }
    return true;
}

bool mixing_time(const Chain *chain, double distance, double *time, Progress *progress,
                 GError **error)
{
    g_autoptr(Classes) classes = classes_find(chain);
    *time = INFINITY;
    if (classes->closed_count > 1 || closed_class(classes, 0)->period > 1)
        return true;
    if (chain->size > MIXING_MAX_STATES)
        return fail(error, ERROR_LIMIT, "%s states are past the limit of %s for the mixing time.",
                    number_grouped(chain->size).text, number_grouped(MIXING_MAX_STATES).text);
    g_autoptr(Stationary) stationary = stationary_find(chain, ARITHMETIC_FLOAT, progress, error);
    if (!stationary)
        return false;
    const double *limit = stationary->share->real;
    *time = 0;
    for (State state = 0; state < chain->size; state++)
        if (1 - limit[state] > distance * (1 + TIE))
            return search_time(chain, limit, distance, time, progress, error);
    return true;
}
