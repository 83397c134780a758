#include "chain/make/reverse.h"

#include "base/fraction.h"
#include "chain/make/derive.h"
#include "chain/solve/stationary.h"

static void set_exact(Draft *reversed, const Chain *chain, const fmpq *fractions, const fmpq *share)
{
    g_auto(Fraction) back = FRACTION(0, 1);
    for (State from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
            fmpq_mul(&back, share + from, fractions + e);
            fmpq_div(&back, &back, share + chain->target[e]);
            draft_set_fraction(reversed, chain->target[e], from, &back);
        }
}

/* Each flow is divided by the sum of the flows that join it, which is π(i) but makes the row add up
 * to 1 whatever the rounding of π. */
static void set_real(Draft *reversed, const Chain *chain, const Wide *share)
{
    g_autofree Wide *inflow = g_new0(Wide, chain->size);
    for (State from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
            inflow[chain->target[e]] =
                wide_add(inflow[chain->target[e]], wide_times(share[from], chain->probability[e]));
    for (State from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
            Wide flow = wide_times(share[from], chain->probability[e]);
            double back = wide_ratio(flow, inflow[chain->target[e]]);
            draft_set_real(reversed, chain->target[e], from, back < 1e-300 ? 0 : back);
        }
}

Draft *reverse_chain(const Chain *chain, Arithmetic arithmetic, Progress *progress, GError **error)
{
    g_autoptr(Classes) classes = classes_find(chain);
    if (classes->transient_count > 0)
        return fail_null(error, ERROR_INPUT,
                         "%s is transient: in the long run the chain is never there, so no step "
                         "can be traced back from it; only closed classes can be reversed.",
                         chain->names[classes->canonical[0]]);
    g_autoptr(Stationary) stationary = stationary_find(chain, arithmetic, progress, error);
    const fmpq *fractions = NULL;
    if (!stationary || (stationary->share->exact &&
                        !chain_choose_fractions(chain, ARITHMETIC_EXACT, &fractions, error)))
        return NULL;
    Draft *reversed = derive_states(chain);
    if (fractions)
        set_exact(reversed, chain, fractions, stationary->share->exact);
    else
        set_real(reversed, chain, stationary->wide_share);
    return reversed;
}
