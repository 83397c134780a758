#include "chain/solve/rank.h"

#include "base/fraction.h"
#include "chain/draft.h"
#include "chain/solve/long_run.h"
#include "chain/solve/rank_sweeps.h"

#include <string.h>

/* Up to this size elimination is as quick as sweeps, and gives every digit. */
#define ELIMINATED_MAX_PAGES 300

#define QUICK_SWEEPS 400
#define PATIENT_SWEEPS 50000

typedef struct {
    const Chain *links;
    const fmpq *fractions;
    const fmpq *damping, *jump;
    const Values *landing; /* adds up to 1; NULL for all pages alike */
} Surfer;

/* The surfer's chain, kept sparse by one more state, through which every jump passes. */
static Chain *surfer_chain(const Surfer *surfer, GError **error)
{
    const Chain *links = surfer->links;
    g_autoptr(Draft) draft = draft_new();
    State hub = links->size;
    for (State page = 0; page <= hub; page++)
        if (draft_add_state(draft, number_shortest(page).text, error) == NO_STATE)
            return NULL;
    double damping = number_from_fraction(surfer->damping);
    g_auto(Fraction) chance = FRACTION(0, 1);
    for (State page = 0; page < hub; page++) {
        size_t begin = links->row_start[page], end = links->row_start[page + 1];
        for (size_t e = begin; e < end; e++) {
            if (surfer->fractions) {
                fmpq_mul(&chance, surfer->damping, surfer->fractions + e);
                draft_set_fraction(draft, page, links->target[e], &chance);
            } else {
                draft_set_real(draft, page, links->target[e], damping * links->probability[e]);
            }
        }
        if (begin == end)
            draft_set_ratio(draft, page, hub, 1, 1);
        else
            draft_set_fraction(draft, page, hub, surfer->jump);
    }
    for (State page = 0; page < hub; page++)
        if (!surfer->landing)
            draft_set_ratio(draft, hub, page, 1, hub);
        else if (surfer->fractions)
            draft_set_fraction(draft, hub, page, surfer->landing->exact + page);
        else
            draft_set_real(draft, hub, page, surfer->landing->real[page]);
    draft_set_ratio(draft, DRAFT_START, hub, 1, 1);
    return draft_build(draft, NULL, error);
}

/* The shares of all states but the last, scaled to add up to 1. */
static Values *without_hub(const Values *shares)
{
    size_t hub = shares->count - 1;
    Values *rank = values_new(hub, shares->exact);
    for (size_t page = 0; page < hub; page++)
        rank->real[page] =
            shares->real[page] / (1 - shares->real[hub]); /* the hub has at most 1/2 */
    if (!shares->exact)
        return rank;
    g_auto(Fraction) rest = FRACTION(1, 1);
    fmpq_sub(&rest, &rest, shares->exact + hub);
    for (size_t page = 0; page < hub; page++)
        fmpq_div(rank->exact + page, shares->exact + page, &rest);
    values_round(rank);
    return rank;
}

static Values *rank_by_solving(const Surfer *surfer, Arithmetic arithmetic, Progress *progress,
                               GError **error)
{
    g_autoptr(Chain) chain = surfer_chain(surfer, error);
    g_autoptr(Values) start = chain ? chain_parse_start(chain, NULL, error) : NULL;
    g_autoptr(LongRun) run =
        start ? long_run_find(chain, start, arithmetic, progress, error) : NULL;
    if (!run)
        return NULL;
    if (run->classes->closed_count > 1)
        progress_notice(progress,
                        "At damping 1 the surfer is trapped in one of %s groups of pages; these "
                        "ranks are for a start %s.",
                        number_grouped(run->classes->closed_count).text,
                        surfer->landing ? "with a jump" : "on any page alike");
    return without_hub(run->time_average);
}

/* Sweeps are tried for about as long as solving would take, and at length only if that fails. */
static Values *rank_surfer(const Surfer *surfer, Arithmetic arithmetic, Progress *progress,
                           GError **error)
{
    const Chain *links = surfer->links;
    if (surfer->fractions || links->size <= ELIMINATED_MAX_PAGES)
        return rank_by_solving(surfer, surfer->fractions ? arithmetic : ARITHMETIC_FLOAT, progress,
                               error);
    double damping = number_from_fraction(surfer->damping),
           jump = number_from_fraction(surfer->jump);
    const double *landing = surfer->landing ? surfer->landing->real : NULL;
    Values *rank = rank_by_sweeps(links, damping, jump, landing, QUICK_SWEEPS, progress, NULL);
    if (!rank && progress_update(progress, 0, NULL))
        rank = rank_by_solving(surfer, ARITHMETIC_FLOAT, progress, NULL);
    return rank ? rank
                : rank_by_sweeps(links, damping, jump, landing, PATIENT_SWEEPS, progress, error);
}

static Values *landing_chances(const Problem *problem, const Values *weights, GError **error)
{
    g_autoptr(Vector) chances = vector_from_values(weights, problem->fractions);
    g_autoptr(Vector) total = vector_new(1, problem->fractions);
    for (State page = 0; page < chances->count; page++) {
        if (vector_sign(chances, page) < 0)
            return fail_null(error, ERROR_USAGE,
                             "The weight of a jump to \"%s\" is negative. Give 0 or more.",
                             problem->chain->names[page]);
        vector_add(total, 0, chances, page);
    }
    if (vector_sign(total, 0) == 0)
        return fail_null(error, ERROR_USAGE,
                         "A jump has nowhere to land. Give some page a weight above 0.");
    for (State page = 0; page < chances->count; page++)
        vector_divide(chances, page, total, 0);
    return vector_to_probabilities(chances, "chances of a jump", NULL);
}

Values *rank_pages(const Chain *links, const fmpq_t damping, const Values *landing,
                   Arithmetic arithmetic, Progress *progress, GError **error)
{
    Problem problem;
    g_autoptr(Values) chances = NULL;
    if (!problem_choose(&problem, links, landing, arithmetic, progress, error) ||
        (landing && !(chances = landing_chances(&problem, landing, error))))
        return NULL;
    g_auto(Fraction) jump = FRACTION(1, 1);
    Surfer surfer = {links, problem.fractions, damping, &jump, chances};
    fmpq_sub(&jump, &jump, damping);
    return rank_surfer(&surfer, arithmetic, progress, error);
}

State *rank_best(const Values *rank, State count)
{
    /* Positive doubles sort as their bits do. The sort is by radix, so stable, and leaves out the
     * last bits, in which equal ranks may differ. */
    enum {
        DIGIT_BITS = 11,
        DIGITS = 1 << DIGIT_BITS,
        LOWEST_BIT = 64 - 4 * DIGIT_BITS
    };
    State size = (State)rank->count;
    State *order = g_new(State, size + 1), *sorted = g_new(State, size + 1);
    g_autofree guint64 *keys = g_memdup2(rank->real, size * sizeof(double));
    for (State page = 0; page < size; page++) {
        order[page] = page;
        keys[page] = ~keys[page];
    }
    for (int shift = LOWEST_BIT; shift < 64; shift += DIGIT_BITS) {
        State next[DIGITS + 1] = {0};
        for (State page = 0; page < size; page++)
            next[(keys[page] >> shift) % DIGITS + 1]++;
        for (size_t digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        for (State i = 0; i < size; i++)
            sorted[next[(keys[order[i]] >> shift) % DIGITS]++] = order[i];
        State *spare = order;
        order = sorted;
        sorted = spare;
    }
    g_free(sorted);
    return g_renew(State, order, MIN(count, size) + 1);
}
