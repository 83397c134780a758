/* One step of iterative refinement in long doubles, from the chain's typed numbers where it has
 * them. Z is its own solver: a column z that leaves the residual r is off by Z·r. */
#include <mpfr.h> /* before FLINT, which then declares its conversions */

#include "chain/solve/ergodic_refine.h"

#define MAX_ERROR 5e-9

typedef struct {
    long double value, doubt;
} Bounded;

typedef struct {
    Estimate *z;
    const Chain *chain;
    long double *chance;  /* of each edge */
    long double rounding; /* of a sum over a state's edges, as a share of its terms */
    Bounded *share, *residual;
    long double *column;
} Refiner;

bool estimate_is_sure(const Estimate *z, size_t cell)
{
    Wide size = wide_abs(z->cells->wide[cell]), doubt = z->doubt[cell];
    return !wide_less(wide_times(size, MAX_ERROR), doubt) ||
           wide_less(wide_add(size, doubt), wide_from(SMALLEST_RESULT));
}

bool estimate_column_is_sure(const Estimate *z, State column)
{
    for (size_t cell = column; cell < z->cells->count; cell += z->size)
        if (!estimate_is_sure(z, cell))
            return false;
    return true;
}

static long double lengthen(Wide a)
{
    return a.scale == 0 ? (long double)a.digits
                        : ldexpl(a.digits, (int)CLAMP(a.scale, -100, 100) * WIDE_STEP_BITS);
}

static Wide shorten(long double a)
{
    int exponent;
    double digits = (double)frexpl(a, &exponent);
    return wide_from_power(digits, exponent);
}

static void read_chances(Refiner *refiner)
{
    const Chain *chain = refiner->chain;
    const fmpq *fractions;
    chain_choose_fractions(chain, ARITHMETIC_EXACT, &fractions, NULL);
    MPFR_DECL_INIT(typed, LDBL_MANT_DIG);
    for (size_t e = 0; e < chain_edge_count(chain); e++) {
        if (fractions)
            fmpq_get_mpfr(typed, fractions + e, MPFR_RNDN);
        refiner->chance[e] = fractions ? mpfr_get_ld(typed, MPFR_RNDN) : chain->probability[e];
    }
    refiner->rounding = (4 + sqrtl(chain->size)) * LDBL_EPSILON + (fractions ? 0 : DBL_EPSILON / 2);
}

/* Adds the residual times the row or column of Z that starts at `cell`. */
static Bounded add_correction(const Refiner *refiner, Bounded sum, size_t cell, size_t stride)
{
    const Estimate *z = refiner->z;
    for (size_t k = 0; k < z->size; k++, cell += stride) {
        Bounded r = refiner->residual[k];
        long double entry = lengthen(z->cells->wide[cell]);
        sum.value += entry * r.value;
        sum.doubt += fabsl(entry) * r.doubt + lengthen(z->doubt[cell]) * (fabsl(r.value) + r.doubt);
    }
    sum.doubt += refiner->rounding * fabsl(sum.value);
    return sum;
}

static void refine_shares(Refiner *refiner, const Wide *share)
{
    const Chain *chain = refiner->chain;
    long double total = 0;
    for (State i = 0; i < chain->size; i++) {
        total += lengthen(share[i]);
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
            Bounded *from = &refiner->residual[i], *to = &refiner->residual[chain->target[e]];
            long double flow = from == to ? 0 : lengthen(share[i]) * refiner->chance[e];
            *from = (Bounded){from->value - flow, from->doubt + refiner->rounding * flow};
            *to = (Bounded){to->value + flow, to->doubt + refiner->rounding * flow};
        }
    }
    for (State j = 0; j < chain->size; j++) {
        long double rough = lengthen(share[j]), doubt = rough * estimate_error(chain->size);
        Bounded fine = add_correction(refiner, (Bounded){rough, 0}, j, chain->size);
        refiner->share[j] = fine.doubt < doubt ? (Bounded){fine.value / total, fine.doubt}
                                               : (Bounded){rough, doubt};
    }
}

/* Sets the residual of column j, less a constant that makes it small. Z leaves a constant as it is,
 * and this gives the one to add to each entry. */
static Bounded find_residual(Refiner *refiner, State j)
{
    const Chain *chain = refiner->chain;
    const long double *z = refiner->column, level = refiner->share[j].value;
    Bounded shift = {level, refiner->rounding * level};
    for (State i = 0; i < chain->size; i++) {
        long double rise = 0, terms = level + (i == j);
        for (size_t e = chain->row_start[i], end = chain->row_start[i + 1]; e < end; e++) {
            long double term = refiner->chance[e] * (z[chain->target[e]] - z[i]);
            rise += term;
            terms += fabsl(term);
        }
        refiner->residual[i] = (Bounded){(i == j) + rise - level, refiner->rounding * terms};
        Bounded share = refiner->share[i];
        shift.value -= share.value * z[i];
        shift.doubt += (share.doubt + refiner->rounding * share.value) * fabsl(z[i]);
    }
    return shift;
}

static void refine_column(Refiner *refiner, State j)
{
    Estimate *z = refiner->z;
    for (size_t i = 0; i < z->size; i++)
        refiner->column[i] = lengthen(z->cells->wide[i * z->size + j]);
    Bounded shift = find_residual(refiner, j);
    for (size_t i = 0, cell = j; i < z->size; i++, cell += z->size) {
        if (estimate_is_sure(z, cell))
            continue;
        Bounded rough = {refiner->column[i] + shift.value, shift.doubt};
        Bounded fine = add_correction(refiner, rough, i * z->size, 1);
        if (fine.doubt < lengthen(z->doubt[cell])) {
            z->cells->wide[cell] = shorten(fine.value);
            z->doubt[cell] = shorten(fine.doubt);
        }
    }
}

bool estimate_refine(Estimate *z, const Problem *problem, const Stationary *stationary,
                     GError **error)
{
    const Chain *chain = problem->chain;
    State j = 0;
    while (j < chain->size && estimate_column_is_sure(z, j))
        j++;
    if (j == chain->size)
        return true;
    progress_begin(problem->progress, "Refining");
    g_autofree long double *chance = g_new0(long double, chain_edge_count(chain));
    g_autofree long double *column = g_new0(long double, chain->size);
    g_autofree Bounded *share = g_new0(Bounded, chain->size);
    g_autofree Bounded *residual = g_new0(Bounded, chain->size);
    Refiner refiner = {z, chain, chance, 0, share, residual, column};
    read_chances(&refiner);
    refine_shares(&refiner, stationary->wide_share);
    for (; j < chain->size; j++) {
        if (!progress_update(problem->progress, (double)j / chain->size, error))
            return false;
        if (!estimate_column_is_sure(z, j))
            refine_column(&refiner, j);
    }
    return true;
}
