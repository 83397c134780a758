#include "chain/make/metropolis.h"

#include "base/fraction.h"
#include "chain/make/derive.h"
#include "chain/solve/wide.h"

#include <string.h>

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
                                "a move that cannot be proposed back, such as %s to %s, is always "
                                "refused",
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

/* Reads "2" for the state `*state`, or "name=2", which sets it. */
static bool read_weight(const Chain *chain, char *item, State *state, Values *weights,
                        GError **error)
{
    char *number = strrchr(item, '=');
    if (number) {
        *number++ = '\0';
        *state = chain_find(chain, g_strstrip(item), error);
        if (*state == NO_STATE)
            return false;
    }
    number = g_strstrip(number ? number : item);
    if (!isnan(weights->real[*state]))
        return fail(error, ERROR_INPUT, "%s is given two weights", chain->names[*state]);
    fmpq *weight = weights->exact + *state;
    if (!number_parse(number, strlen(number), weights->real + *state, NULL) ||
        !number_parse_exact(number, strlen(number), weight, NULL) || fmpq_sgn(weight) < 0)
        return fail(error, ERROR_INPUT,
                    "the weight of %s must be a number of at least 0, not \"%s\"",
                    chain->names[*state], number);
    return true;
}

Values *metropolis_parse_weights(const Chain *proposal, const char *text, GError **error)
{
    const char *separators = strchr(text, ';') ? ";\r\n" : strchr(text, ',') ? ",\r\n" : " \t\r\n";
    g_auto(GStrv) pieces = g_strsplit_set(text, separators, -1);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (char **piece = pieces; *piece; piece++)
        if (*g_strstrip(*piece))
            g_ptr_array_add(items, *piece);
    if (items->len != proposal->size)
        return fail_null(error, ERROR_INPUT,
                         "the chain has %u states, so it needs %u weights, not %u; list them as "
                         "1,2,3",
                         proposal->size, proposal->size, items->len);

    g_autoptr(Values) weights = values_new(proposal->size, true);
    for (State state = 0; state < proposal->size; state++)
        weights->real[state] = (double)NAN;
    bool any = false;
    for (State i = 0; i < proposal->size; i++) {
        State state = i;
        if (!read_weight(proposal, items->pdata[i], &state, weights, error))
            return NULL;
        any |= weights->real[state] > 0;
    }
    if (!any)
        return fail_null(error, ERROR_INPUT, "every weight is 0; at least one must be above it");
    return g_steal_pointer(&weights);
}
