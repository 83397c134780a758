#include "chain/solve/linear/underflow.h"

#include <float.h>

#define MAX_FAINT_ERROR 1e-9

Vector *underflow_doubt(const Region *region, Direction direction, const Vector *x)
{
    const Chain *chain = region->problem.chain;
    Wide rounding = wide_from(DBL_TRUE_MIN);
    Vector *doubt = vector_new(chain->size, false);
    for (State i = 0; i < chain->size; i++)
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
            if (chain->probability[e] >= DBL_MIN)
                continue;
            State j = chain->target[e];
            Wide carried = wide_multiply(x->wide[direction == FORWARD ? i : j], rounding);
            Wide *receiver = &doubt->wide[direction == FORWARD ? j : i];
            *receiver = wide_add(*receiver, carried);
            doubt->wide[i] = wide_add(doubt->wide[i], wide_multiply(x->wide[i], rounding));
        }
    return doubt;
}

bool underflow_check(const Region *region, Direction direction, const Vector *x,
                     const Vector *bound, GError **error)
{
    /* Masses are shown as shares of their total. */
    Wide unit = WIDE_ONE;
    for (State i = 0; direction == FORWARD && i < region->size; i++)
        unit = wide_add(unit, x->wide[region->states[i]]);
    Wide unseen = wide_times(unit, SMALLEST_RESULT);
    for (State i = 0; i < region->size; i++) {
        State state = region->states[i];
        Wide allowed = wide_times(wide_add(x->wide[state], unseen), MAX_FAINT_ERROR);
        if (wide_less(allowed, bound->wide[state]))
            return underflow_fail(error);
    }
    return true;
}

bool underflow_fail(GError **error)
{
    return fail(error, ERROR_UNSOLVED,
                "The answer turns on probabilities below 1e-308, which decimals cannot "
                "hold.") ||
           offer_fractions(error);
}
