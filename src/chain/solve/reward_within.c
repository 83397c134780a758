/* Rewards over a finite time. */
#include "chain/solve/reward.h"

#include "base/fraction.h"
#include "chain/solve/series/finish.h"

#define MAX_ERROR 5e-9

/* Where doubles cancel, fractions are tried up to this many steps times edges times the lesser of
 * steps and states. */
#define MAX_RESCUE_WORK 1e8
#define MAX_RESCUE_STEPS 20000

/* A discount that is nearer to 1 changes no double, even in 10^18 steps. */
#define MIN_DISCOUNT_GAP 1e-40

typedef struct {
    const Values *reward;
    const bool *paying;
    const fmpq *discount;
    guint64 steps;
} Contract;

static Series *add_up(const Problem *problem, const Contract *contract, const Vector *paid,
                      GError **error)
{
    g_auto(Fraction) gap = FRACTION(0, 1);
    if (contract->discount)
        fmpq_sub_si(&gap, contract->discount, 1);
    bool plain = !problem->fractions && fabs(number_from_fraction(&gap)) < MIN_DISCOUNT_GAP;
    g_autoptr(Series) series = series_new(problem, contract->paying, paid,
                                          plain ? NULL : contract->discount, contract->steps);
    return series_finish(series, error) ? g_steal_pointer(&series) : NULL;
}

/* Counts in *cancelled the entries that are left NAN. */
static Values *attempt(const Problem *problem, const Contract *contract, size_t *cancelled,
                       GError **error)
{
    g_autoptr(Vector) gained = vector_from_values(contract->reward, problem->fractions);
    g_autoptr(Vector) lost = vector_take_negatives(gained);
    g_autoptr(Series) gains = add_up(problem, contract, gained, error);
    g_autoptr(Series) losses = gains ? add_up(problem, contract, lost, error) : NULL;
    if (!losses)
        return NULL;
    Vector *net = gains->total;
    g_autofree bool *unsure = g_new0(bool, net->count);
    for (State i = 0; i < net->count; i++) {
        if (vector_sign(losses->total, i) == 0)
            continue;
        Wide doubt = wide_add(wide_times(net->wide[i], gains->error),
                              wide_times(losses->total->wide[i], losses->error));
        vector_subtract(net, i, losses->total, i);
        Wide shown = wide_max(wide_abs(net->wide[i]), wide_from(SMALLEST_RESULT));
        unsure[i] = wide_less(wide_times(shown, MAX_ERROR), doubt);
        *cancelled += unsure[i];
    }
    Values *totals = vector_to_values(net, "expected rewards", problem->progress, error);
    for (State i = 0; totals && i < net->count; i++)
        if (unsure[i])
            totals->real[i] = NAN;
    return totals;
}

/* Fills in the NANs from fractions, if there are any and they are affordable. */
static bool rescue(Values *totals, const Chain *chain, const Contract *contract)
{
    Problem problem;
    if (contract->steps > MAX_RESCUE_STEPS ||
        (double)contract->steps * (double)chain_edge_count(chain) *
                fmin((double)contract->steps, chain->size) >
            MAX_RESCUE_WORK ||
        !problem_choose(&problem, chain, contract->reward, ARITHMETIC_EXACT, NULL, NULL))
        return false;
    g_autoptr(Values) exact = attempt(&problem, contract, &(size_t){0}, NULL);
    if (exact)
        memcpy(totals->real, exact->real, totals->count * sizeof(double));
    return exact;
}

Values *reward_within(const Chain *chain, const Values *reward, guint64 steps, const fmpq *discount,
                      const bool *target, Arithmetic arithmetic, Progress *progress, GError **error)
{
    if (discount && (fmpq_sgn(discount) < 0 || number_from_fraction(discount) > LARGEST_RESULT))
        return fail_null(error, ERROR_USAGE, "A discount must be from 0 to 1e300, such as 0.95.");
    Problem problem;
    if (!problem_choose(&problem, chain, reward, arithmetic, progress, error))
        return NULL;
    if (steps == 0)
        return values_new(chain->size, problem.fractions);
    g_autofree bool *paying = g_new(bool, chain->size);
    for (State i = 0; i < chain->size; i++)
        paying[i] = !target || !target[i];
    Contract contract = {reward, paying, discount, steps};
    size_t cancelled = 0;
    Values *totals;
    for (GError *failure = NULL; !(totals = attempt(&problem, &contract, &cancelled, &failure));)
        if (!problem_fall_back(&problem, g_steal_pointer(&failure), error))
            return NULL;
    if (cancelled && !rescue(totals, chain, &contract))
        progress_notice(progress,
                        "From %s of the states, gains and losses cancel beyond what decimals can "
                        "resolve, so no total is given there.",
                        number_grouped(cancelled).text);
    return totals;
}
