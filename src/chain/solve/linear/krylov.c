/* The preconditioner is an incomplete factorisation that changes only the diagonal. That is
 * exact along a path, and by Eisenstat's trick costs nothing beyond the product with the matrix. */
#include "chain/solve/linear/krylov.h"

#include <cblas.h>
#include <float.h>

#define MIN_PIVOT 1e-9

struct Krylov {
    State size;
    double shift;
    size_t *start, *middle; /* a row's terms below the diagonal end at its middle */
    State *column;
    double *weight; /* S, divided by the row's pivot */
    double *pivot;
};

static void find_pivots(Krylov *krylov)
{
    g_autofree size_t *cursor = g_memdup2(krylov->middle, krylov->size * sizeof(size_t));
    for (State i = 0; i < krylov->size; i++) {
        double pivot = 1 + krylov->shift;
        for (size_t e = krylov->start[i]; e < krylov->middle[i]; e++) {
            State j = krylov->column[e];
            size_t back = cursor[j], end = krylov->start[j + 1];
            while (back < end && krylov->column[back] < i)
                back++;
            if (back < end && krylov->column[back] == i)
                pivot -= krylov->weight[e] * krylov->weight[back];
            cursor[j] = back;
        }
        krylov->pivot[i] = MAX(pivot, MIN_PIVOT);
        for (size_t e = krylov->start[i]; e < krylov->start[i + 1]; e++)
            krylov->weight[e] /= krylov->pivot[i];
    }
}

/* The place of an unknown among the rising members, or NO_STATE. */
static State place_of(const State *members, State count, State unknown)
{
    State low = 0, high = count;
    while (low < high) {
        State middle = low + (high - low) / 2;
        if (members[middle] < unknown)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && members[low] == unknown ? low : NO_STATE;
}

static void copy_rows(Krylov *krylov, const Equations *equations, const State *members,
                      const Wide *units)
{
    /* A table of places would cost more than the rows themselves when those are few. */
    g_autofree State *places = NULL;
    if (krylov->size > equations->size / 64) {
        places = memset(g_new(State, equations->size), 0xff, equations->size * sizeof(State));
        for (State k = 0; k < krylov->size; k++)
            places[members[k]] = k;
    }
    size_t at = krylov->start[0] = 0;
    for (State k = 0; k < krylov->size; k++) {
        State i = members[k];
        Wide unit = units ? units[i] : equations_natural_unit(equations, i);
        Wide left = wide_times(unit, equations->diagonal[i]);
        krylov->middle[k] = at;
        for (size_t e = equations->start[i]; e < equations->start[i + 1]; e++) {
            State j = equations->column[e];
            State place = places ? places[j] : place_of(members, krylov->size, j);
            if (place == NO_STATE)
                continue;
            unit = units ? units[j] : equations_natural_unit(equations, j);
            krylov->column[at] = place;
            krylov->weight[at++] = wide_ratio(wide_times(unit, equations->weight[e]), left);
            krylov->middle[k] += place < k;
        }
        krylov->start[k + 1] = at;
    }
}

Krylov *krylov_new(const Equations *equations, const State *members, State count, const Wide *units,
                   double shift)
{
    size_t terms = 1;
    for (State k = 0; k < count; k++)
        terms += equations->start[members[k] + 1] - equations->start[members[k]];
    Krylov *krylov = g_new(Krylov, 1);
    *krylov = (Krylov){count,
                       shift,
                       g_new(size_t, count + 1),
                       g_new(size_t, count + 1),
                       g_new(State, terms),
                       g_new(double, terms),
                       g_new(double, count + 1)};
    copy_rows(krylov, equations, members, units);
    find_pivots(krylov);
    return krylov;
}

void krylov_free(Krylov *krylov)
{
    if (!krylov)
        return;
    g_free(krylov->start);
    g_free(krylov->middle);
    g_free(krylov->column);
    g_free(krylov->weight);
    g_free(krylov->pivot);
    g_free(krylov);
}

static inline double terms(const Krylov *krylov, size_t first, size_t end, const double *x)
{
    double sum = 0;
    for (size_t e = first; e < end; e++)
        sum += krylov->weight[e] * x[krylov->column[e]];
    return sum;
}

/* out = (I - upper part)^-1·in */
static void sweep_up(const Krylov *krylov, const double *in, double *out)
{
    for (State i = krylov->size; i-- > 0;)
        out[i] = in[i] + terms(krylov, krylov->middle[i], krylov->start[i + 1], out);
}

/* x = (I - lower part)^-1·x */
static void sweep_down(const Krylov *krylov, double *x)
{
    for (State i = 0; i < krylov->size; i++)
        x[i] += terms(krylov, krylov->start[i], krylov->middle[i], x);
}

typedef struct {
    const Krylov *krylov;
    double *scratch;
} Product;

static void apply(void *data, const double *in, double *out)
{
    const Krylov *krylov = ((Product *)data)->krylov;
    double *scratch = ((Product *)data)->scratch;
    sweep_up(krylov, in, scratch);
    for (State i = 0; i < krylov->size; i++)
        out[i] = in[i] + ((1 + krylov->shift) / krylov->pivot[i] - 2) * scratch[i];
    sweep_down(krylov, out);
    cblas_daxpy((int)krylov->size, 1, scratch, 1, out, 1);
}

bool krylov_solve(const Krylov *krylov, const double *r, double *z, double reduction,
                  Progress *progress, GError **error)
{
    size_t n = krylov->size;
    g_autofree double *swept = g_new(double, n + 1), *x = g_new(double, n + 1);
    for (size_t i = 0; i < n; i++)
        swept[i] = r[i] / krylov->pivot[i];
    sweep_down(krylov, swept);
    Operator a = {n, krylov->start[n] + n, apply, &(Product){krylov, z}};
    if (!idr_solve(&a, swept, x, reduction * largest_entry(r, n), progress, error))
        return false;
    sweep_up(krylov, x, z);
    return true;
}

double krylov_residual(const Krylov *krylov, const double *r, const double *z)
{
    double largest = 0;
    for (State i = 0; i < krylov->size; i++) {
        double sum = 0, sizes = 0;
        for (size_t e = krylov->start[i]; e < krylov->start[i + 1]; e++) {
            double term = krylov->pivot[i] * krylov->weight[e] * z[krylov->column[e]];
            sum += term;
            sizes += fabs(term);
        }
        double roundings = (double)(krylov->start[i + 1] - krylov->start[i]) + 8;
        double bound = fabs(r[i] + sum - (1 + krylov->shift) * z[i]) +
                       roundings * DBL_EPSILON * (fabs(r[i]) + sizes + fabs(z[i]));
        if (isnan(bound))
            return INFINITY;
        largest = MAX(largest, bound);
    }
    return largest;
}
