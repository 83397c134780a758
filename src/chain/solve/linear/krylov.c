/* The preconditioner is an incomplete factorisation that changes only the diagonal. That is
 * exact along a path, and by Eisenstat's trick costs nothing beyond the product with the matrix.
 * On a mesh the diagonal also compensates for most of what the factorisation drops (Gustafsson),
 * which halves the steps; elsewhere that would leave pivots near 0. */
#include "chain/solve/linear/krylov.h"

#include <float.h>

#define MIN_PIVOT 1e-9
#define COMPENSATION 0.99

#define SMALL_SHARE 0.1
#define FEW_STATES 0.01
#define MAX_DRIFT 0.07

/* The terms of S on one side of the diagonal, each divided by its row's pivot. The two sides are
 * kept apart because a sweep reads only one, and waits mostly for memory. Within a row the nearest
 * column, whose value comes last, is last. */
typedef struct {
    guint32 *start;
    State *column;
    double *weight;
} Triangle;

struct Krylov {
    State size;
    double shift;
    bool by_columns; /* it is those of S, not its rows, that add up to about 1 */
    bool compensated;
    Triangle lower, upper;
    double *pivot;
};

static Triangle triangle_new(State size, size_t terms)
{
    return (Triangle){g_new0(guint32, size + 1), g_new(State, terms), g_new(double, terms)};
}

static void triangle_clear(Triangle *triangle)
{
    g_free(triangle->start);
    g_free(triangle->column);
    g_free(triangle->weight);
}

static void scale_row(const Triangle *triangle, State i, double factor)
{
    for (size_t e = triangle->start[i]; e < triangle->start[i + 1]; e++)
        triangle->weight[e] *= factor;
}

/* Eliminating a state j leads from each later state that steps to j to each that j steps to. A
 * pivot takes in what so returns to its own state, and the share `kept` of the rest. */
static void find_pivots(Krylov *krylov, double kept)
{
    const Triangle *lower = &krylov->lower, *upper = &krylov->upper;
    State size = krylov->size;
    g_autofree guint32 *cursor = g_memdup2(upper->start + 1, size * sizeof(guint32));
    g_autofree double *sums = g_new0(double, size + 1), *through = g_new0(double, size + 1);
    for (size_t e = 0; krylov->by_columns && e < lower->start[size]; e++)
        sums[lower->column[e]] += lower->weight[e];
    for (State i = 0; i < size; i++) {
        double returning = 0;
        for (size_t e = lower->start[i]; e < lower->start[i + 1]; e++) {
            State j = lower->column[e];
            while (cursor[j] > upper->start[j] && upper->column[cursor[j] - 1] < i)
                cursor[j]--;
            if (cursor[j] > upper->start[j] && upper->column[cursor[j] - 1] == i)
                returning += lower->weight[e] * upper->weight[cursor[j] - 1];
            if (!krylov->by_columns)
                through[i] += lower->weight[e] * sums[j];
        }
        double pivot = 1 + krylov->shift - (1 - kept) * returning - kept * through[i];
        krylov->pivot[i] = MAX(pivot, MIN_PIVOT);
        scale_row(lower, i, 1 / krylov->pivot[i]);
        scale_row(upper, i, 1 / krylov->pivot[i]);
        for (size_t e = upper->start[i]; e < upper->start[i + 1]; e++)
            if (krylov->by_columns)
                through[upper->column[e]] += upper->weight[e] * sums[i];
            else
                sums[i] += upper->weight[e];
    }
}

static void stop_compensating(Krylov *krylov)
{
    for (State i = 0; i < krylov->size; i++) {
        scale_row(&krylov->lower, i, krylov->pivot[i]);
        scale_row(&krylov->upper, i, krylov->pivot[i]);
    }
    krylov->compensated = false;
    find_pivots(krylov, 0);
}

/* On a mesh without much drift half of the steps go to later states, and from nearly every state a
 * good share do. */
static bool suits_compensation(const Krylov *krylov)
{
    const Triangle *later = krylov->by_columns ? &krylov->lower : &krylov->upper;
    g_autofree double *shares = g_new0(double, krylov->size + 1);
    for (State i = 0; i < krylov->size; i++)
        for (size_t e = later->start[i]; e < later->start[i + 1]; e++)
            shares[krylov->by_columns ? later->column[e] : i] += later->weight[e];
    State few = 0;
    double total = 0;
    for (State i = 0; i < krylov->size; i++) {
        few += shares[i] < SMALL_SHARE;
        total += shares[i];
    }
    return few < FEW_STATES * krylov->size && fabs(total / krylov->size - 0.5) < MAX_DRIFT;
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
    for (State k = 0; k < krylov->size; k++) {
        State i = members[k];
        Wide unit = units ? units[i] : equations_natural_unit(equations, i);
        Wide left = wide_times(unit, equations->diagonal[i]);
        size_t first = equations->start[i], end = equations->start[i + 1], middle = first;
        while (middle < end && equations->column[middle] < i)
            middle++;
        krylov->lower.start[k + 1] = krylov->lower.start[k];
        krylov->upper.start[k + 1] = krylov->upper.start[k];
        for (size_t at = first; at < end; at++) {
            size_t e = at < middle ? at : end - 1 - (at - middle);
            State j = equations->column[e];
            State place = places ? places[j] : place_of(members, krylov->size, j);
            if (place == NO_STATE)
                continue;
            unit = units ? units[j] : equations_natural_unit(equations, j);
            const Triangle *side = at < middle ? &krylov->lower : &krylov->upper;
            size_t term = side->start[k + 1]++;
            side->column[term] = place;
            side->weight[term] = wide_ratio(wide_times(unit, equations->weight[e]), left);
        }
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
                       !units && equations->direction == FORWARD,
                       false,
                       triangle_new(count, terms),
                       triangle_new(count, terms),
                       g_new(double, count + 1)};
    copy_rows(krylov, equations, members, units);
    krylov->compensated = suits_compensation(krylov);
    find_pivots(krylov, krylov->compensated ? COMPENSATION : 0);
    return krylov;
}

void krylov_free(Krylov *krylov)
{
    if (!krylov)
        return;
    triangle_clear(&krylov->lower);
    triangle_clear(&krylov->upper);
    g_free(krylov->pivot);
    g_free(krylov);
}

static inline double add_row(double sum, const Triangle *side, State i, const double *x)
{
    for (size_t e = side->start[i], end = side->start[i + 1]; e < end; e++)
        sum += side->weight[e] * x[side->column[e]];
    return sum;
}

/* out = (I - upper part)^-1·in */
static void sweep_up(const Krylov *krylov, const double *in, double *out)
{
    for (State i = krylov->size; i-- > 0;)
        out[i] = add_row(in[i], &krylov->upper, i, out);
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
    for (State i = 0; i < krylov->size; i++) {
        double up = scratch[i], own = in[i] + ((1 + krylov->shift) / krylov->pivot[i] - 2) * up;
        scratch[i] = add_row(own, &krylov->lower, i, scratch);
        out[i] = up + scratch[i];
    }
}

static bool try_solving(const Krylov *krylov, const double *r, double *z, double reduction,
                        Progress *progress, GError **error)
{
    size_t n = krylov->size;
    g_autofree double *swept = g_new(double, n + 1), *x = g_new(double, n + 1);
    for (State i = 0; i < n; i++)
        swept[i] = add_row(r[i] / krylov->pivot[i], &krylov->lower, i, swept);
    Operator a = {n, n + krylov->lower.start[n] + krylov->upper.start[n], apply,
                  &(Product){krylov, z}, krylov->compensated};
    if (!idr_solve(&a, swept, x, reduction * largest_entry(r, n), progress, error))
        return false;
    sweep_up(krylov, x, z);
    return true;
}

bool krylov_solve(Krylov *krylov, const double *r, double *z, double reduction, Progress *progress,
                  GError **error)
{
    if (krylov->compensated && try_solving(krylov, r, z, reduction, progress, NULL))
        return true;
    if (krylov->compensated)
        stop_compensating(krylov);
    return try_solving(krylov, r, z, reduction, progress, error);
}

double krylov_residual(const Krylov *krylov, const double *r, const double *z)
{
    double largest = 0;
    for (State i = 0; i < krylov->size; i++) {
        double sum = 0, sizes = 0, roundings = 13;
        for (int k = 0; k < 2; k++) {
            const Triangle *side = k ? &krylov->upper : &krylov->lower;
            for (size_t e = side->start[i]; e < side->start[i + 1]; e++, roundings++) {
                double term = krylov->pivot[i] * side->weight[e] * z[side->column[e]];
                sum += term;
                sizes += fabs(term);
            }
        }
        double bound = fabs(r[i] + sum - (1 + krylov->shift) * z[i]) +
                       roundings * DBL_EPSILON * (fabs(r[i]) + sizes + fabs(z[i]));
        if (isnan(bound))
            return INFINITY;
        largest = MAX(largest, bound);
    }
    return largest;
}
