#include "chain/make/metropolis.h"

#include "base/fraction.h"
#include "chain/make/derive.h"
#include "chain/solve/wide.h"
#include "chain/state_values.h"

typedef struct {
    const Chain *proposal;
    const fmpq *fractions;
    const Values *weights;
    Draft *kernel;
} Kernel;

static void set_exact_row(const Kernel *k, State from)
{
    const Chain *chain = k->proposal;
    const fmpq *weight = k->weights->exact;
    g_auto(Fraction) move = FRACTION(0, 1), stay = FRACTION(1, 1);
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        State to = chain->target[e];
        gssize back = chain_edge(chain, to, from);
        bool leaves_freely = fmpq_is_zero(weight + from);
        if (to == from || (back < 0 && !leaves_freely))
            continue;
        if (!leaves_freely) {
            fmpq_mul(&move, weight + to, k->fractions + back);
            fmpq_div(&move, &move, weight + from);
        }
        if (leaves_freely || fmpq_cmp(&move, k->fractions + e) > 0)
            fmpq_set(&move, k->fractions + e);
        draft_set_fraction(k->kernel, from, to, &move);
        fmpq_sub(&stay, &stay, &move);
    }
    draft_set_fraction(k->kernel, from, from, &stay);
}

/* The diagonal is the sum of what is refused: 1 minus the rest would lose a tiny one. */
static void set_real_row(const Kernel *k, State from)
{
    const Chain *chain = k->proposal;
    const double *weight = k->weights->real;
    double stay = 0;
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        State to = chain->target[e];
        gssize back = chain_edge(chain, to, from);
        double proposed = chain->probability[e], move = to == from ? 0 : proposed;
        if (to != from && weight[from] > 0) {
            Wide flow = wide_times(wide_from(weight[to]), back < 0 ? 0 : chain->probability[back]);
            double balanced = wide_ratio(flow, wide_from(weight[from]));
            if (balanced < proposed * (1 - DERIVE_ROUNDING))
                move = balanced;
        }
        draft_set_real(k->kernel, from, to, move);
        stay += proposed - move;
    }
    draft_set_real(k->kernel, from, from, fmin(stay, 1));
}

static void notice_one_way(const Chain *chain, Progress *progress)
{
    for (State from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
            if (chain_edge(chain, chain->target[e], from) < 0) {
                progress_notice(progress,
                                "A move that cannot be proposed back, such as %s to %s, is always "
                                "refused.",
                                chain->names[from], chain->names[chain->target[e]]);
                return;
            }
}

Draft *metropolis_kernel(const Chain *proposal, const Values *weights, Arithmetic arithmetic,
                         Progress *progress, GError **error)
{
    const fmpq *fractions = NULL;
    if (weights->exact && !chain_choose_fractions(proposal, arithmetic, &fractions, error))
        return NULL;
    g_autoptr(Draft) draft = derive_states(proposal);
    Kernel kernel = {proposal, fractions, weights, draft};
    progress_begin(progress, "Making the kernel");
    for (State from = 0; from < proposal->size; from++) {
        if (from % 64 == 0 && !progress_update(progress, (double)from / proposal->size, error))
            return NULL;
        (fractions ? set_exact_row : set_real_row)(&kernel, from);
    }
    notice_one_way(proposal, progress);
    return g_steal_pointer(&draft);
}

Values *metropolis_parse_weights(const Chain *proposal, const char *text, GError **error)
{
    g_autoptr(Values) weights = state_values_parse_all(proposal, text, "weight", error);
    if (!weights)
        return NULL;
    bool any = false;
    for (State state = 0; state < proposal->size; state++) {
        if (fmpq_sgn(weights->exact + state) < 0)
            return fail_null(error, ERROR_INPUT,
                             "The weight of %s is negative. Make it at least 0.",
                             proposal->names[state]);
        any |= weights->real[state] > 0;
    }
    if (!any)
        return fail_null(error, ERROR_INPUT, "Every weight is 0. At least one must be above it.");
    return g_steal_pointer(&weights);
}
