#include "chain/solve/linear/exact.h"

#include <flint/fmpq_mat.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

/* M with each row multiplied by its own common denominator. Clearing the rows of the transpose
 * instead would multiply all those denominators together. */
static void whole_matrix(fmpz_mat_t whole, fmpz *denominators, const Region *region,
                         const fmpq_t decay)
{
    const Chain *chain = region->problem.chain;
    fmpq_mat_t m;
    fmpq_mat_init(m, region->size, region->size);
    for (State i = 0; i < region->size; i++) {
        State state = region->states[i];
        fmpq_add_si(fmpq_mat_entry(m, i, i), decay, 1);
        for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
            State j = region->index[chain->target[e]];
            if (j != NO_STATE)
                fmpq_sub(fmpq_mat_entry(m, i, j), fmpq_mat_entry(m, i, j),
                         region->problem.fractions + e);
        }
    }
    fmpq_mat_get_fmpz_mat_rowwise(whole, denominators, m);
    fmpq_mat_clear(m);
}

/* Replaces b by the solution of whole·x = b. */
static void solve_whole(const fmpz_mat_t whole, fmpq_mat_t b)
{
    fmpz_mat_t numerators;
    fmpz_t denominator;
    fmpz_mat_init(numerators, fmpq_mat_nrows(b), fmpq_mat_ncols(b));
    fmpz_init(denominator);
    fmpq_mat_get_fmpz_mat_matwise(numerators, denominator, b);
    if (!fmpq_mat_solve_fmpz_mat(b, whole, numerators))
        g_error("a region that the chain cannot leave");
    fmpq_mat_scalar_div_fmpz(b, b, denominator);
    fmpz_clear(denominator);
    fmpz_mat_clear(numerators);
}

static void scale_rows(fmpq_mat_t b, const fmpz *factors)
{
    for (slong i = 0; i < fmpq_mat_nrows(b); i++)
        for (slong k = 0; k < fmpq_mat_ncols(b); k++)
            fmpq_mul_fmpz(fmpq_mat_entry(b, i, k), fmpq_mat_entry(b, i, k), factors + i);
}

static void swap_columns(fmpq_mat_t b, const Region *region, Vector *const *x)
{
    for (State i = 0; i < region->size; i++)
        for (slong k = 0; k < fmpq_mat_ncols(b); k++)
            fmpq_swap(fmpq_mat_entry(b, i, k), x[k]->exact + region->states[i]);
}

static double estimate_work(const fmpz_mat_t whole, size_t count)
{
    slong size = fmpz_mat_nrows(whole);
    double bits = 0;
    for (slong i = 0; i < size; i++)
        bits += (double)fmpz_bits(fmpz_mat_entry(whole, i, i));
    return bits * (double)size * (double)size * (double)count;
}

static bool too_long(const Region *region, GError **error)
{
    return fail(error, ERROR_LIMIT, "Solving for %s states in fractions is past the limit.",
                number_grouped(region->size).text) ||
           offer_decimals(error);
}

bool exact_solve(const Region *region, const fmpq_t decay, Direction direction, Vector *const *x,
                 size_t count, GError **error)
{
    if (region->size > MAX_EXACT_STATES)
        return too_long(region, error);
    fmpz_mat_t whole;
    fmpq_mat_t b;
    fmpz_mat_init(whole, region->size, region->size);
    fmpq_mat_init(b, region->size, (slong)count);
    fmpz *denominators = _fmpz_vec_init(region->size);
    whole_matrix(whole, denominators, region, decay);
    bool feasible = estimate_work(whole, count) <= MAX_EXACT_WORK;

    swap_columns(b, region, x);
    if (feasible && direction == FORWARD) {
        fmpz_mat_transpose(whole, whole);
        solve_whole(whole, b);
        scale_rows(b, denominators);
    } else if (feasible) {
        scale_rows(b, denominators);
        solve_whole(whole, b);
    }
    swap_columns(b, region, x);

    _fmpz_vec_clear(denominators, region->size);
    fmpq_mat_clear(b);
    fmpz_mat_clear(whole);
    return feasible || too_long(region, error);
}
