#include "chain/solve/linear/idr.h"

#include "base/random.h"

#include <cblas.h>
#include <math.h>

/* A deeper method is surer, but slower by the step, and takes three vectors for each level. */
#define MAX_DEPTH 24
static const int depths[] = {2, 8, MAX_DEPTH};
#define MAX_DEEP_CELLS 80000000

/* The products allowed without a tenfold gain: about this much work, within these bounds, and a
 * few while a deeper method is left to try. */
#define PATIENCE_WORK 2e9
#define MIN_PATIENCE 400
#define MAX_PATIENCE 5000
#define SHALLOW_PATIENCE 150

/* A short try also ends once the residual has grown so many times. */
#define MAX_SWELLING 1e6

/* Under the names of the paper. p, g and u hold `depth` vectors each, and m = p'·g is triangular.
 */
typedef struct {
    const Operator *a;
    int n, depth;
    double *x, *r, *v, *p, *g, *u;
    double m[MAX_DEPTH][MAX_DEPTH], f[MAX_DEPTH], omega;
} Idr;

double largest_entry(const double *values, size_t count)
{
    if (count == 0)
        return 0;
    double sum = cblas_dasum((int)count, values, 1);
    return isnan(sum) ? sum : fabs(values[cblas_idamax((int)count, values, 1)]);
}

static double *vector_at(const Idr *s, double *vectors, int k)
{
    return vectors + (size_t)k * (size_t)s->n;
}

/* out += factor·(some vectors)·weights */
static void combine(const Idr *s, double *out, double factor, const double *vectors, int count,
                    const double *weights)
{
    cblas_dgemv(CblasColMajor, CblasNoTrans, s->n, count, factor, vectors, s->n, weights, 1, 1, out,
                1);
}

static void project(const Idr *s, const double *vector, double *out)
{
    cblas_dgemv(CblasColMajor, CblasTrans, s->n, s->depth, 1, s->p, s->n, vector, 1, 0, out, 1);
}

/* Solves for rows first <= i < end of m, and takes what they account for from the later ones. */
static void solve_triangle(const Idr *s, double *values, int first, int end)
{
    for (int i = first; i < end; i++) {
        values[i] /= s->m[i][i];
        for (int later = i + 1; later < s->depth; later++)
            values[later] -= s->m[later][i] * values[i];
    }
}

/* Makes the residual orthogonal to one more of the p. */
static void inner_step(Idr *s, int k)
{
    double *g = vector_at(s, s->g, k), *u = vector_at(s, s->u, k), c[MAX_DEPTH];
    if (k == 0)
        project(s, s->r, s->f);
    memcpy(c, s->f, sizeof c);
    solve_triangle(s, c, k, s->depth);
    for (int i = 0; i < s->n; i++)
        u[i] = c[k] * u[i] + s->omega * s->r[i];
    combine(s, u, 1, u + s->n, s->depth - k - 1, c + k + 1);
    combine(s, u, -s->omega, g, s->depth - k, c + k);
    s->a->apply(s->a->data, u, g);

    project(s, g, c);
    solve_triangle(s, c, 0, k);
    combine(s, g, -1, s->g, k, c);
    combine(s, u, -1, s->u, k, c);
    double beta = s->f[k] / c[k];
    for (int i = k; i < s->depth; i++) {
        s->m[i][k] = c[i];
        s->f[i] -= beta * c[i];
    }
    cblas_daxpy(s->n, -beta, g, 1, s->r, 1);
    cblas_daxpy(s->n, beta, u, 1, s->x, 1);
}

/* The step that least leaves of the residual may be near 0, which would stall the next ones. */
static void outer_step(Idr *s)
{
    s->a->apply(s->a->data, s->r, s->v);
    double best = cblas_ddot(s->n, s->v, 1, s->r, 1) / cblas_ddot(s->n, s->v, 1, s->v, 1);
    s->omega = CLAMP(best, s->a->stretched ? 0.03 : 0.5, 10);
    cblas_daxpy(s->n, s->omega, s->r, 1, s->x, 1);
    cblas_daxpy(s->n, -s->omega, s->v, 1, s->r, 1);
}

static bool iterate(Idr *s, double goal, double patience, Progress *progress, GError **error)
{
    double first = largest_entry(s->r, s->a->size), best = first, left = first;
    for (int step = 0, idle = 0; !(left <= goal); step++, idle++) {
        if (idle > patience || !isfinite(left) || (s->a->stretched && left > MAX_SWELLING * first))
            return fail(error, ERROR_UNSOLVED, "The iteration does not converge.");
        if (!progress_update(progress, log(best / first) / log(goal / first), error))
            return false;
        int k = step % (s->depth + 1);
        if (k < s->depth)
            inner_step(s, k);
        else
            outer_step(s);
        left = largest_entry(s->r, s->a->size);
        if (left < best / 10) {
            best = left;
            idle = 0;
        }
    }
    return true;
}

static bool solve_at_depth(const Operator *a, int depth, double patience, const double *r,
                           double *x, double goal, Progress *progress, GError **error)
{
    size_t n = a->size, level_cells = (size_t)depth * n;
    g_autofree double *room = g_try_new0(double, 2 * n + 3 * level_cells + 1);
    if (!room)
        return fail(error, ERROR_UNSOLVED, "There is not enough memory to iterate.");
    Idr s = {.a = a, .n = (int)n, .depth = depth, .x = x, .r = room, .v = room + n, .omega = 1};
    s.p = s.v + n;
    s.g = s.p + level_cells;
    s.u = s.g + level_cells;
    Random random = random_seeded(1, 0);
    for (size_t i = 0; i < level_cells; i++)
        s.p[i] = random_unit(&random) - (i < n ? 0 : 0.5);
    for (int k = 0; k < depth; k++)
        s.m[k][k] = 1;
    memcpy(s.r, r, n * sizeof(double));
    memset(x, 0, n * sizeof(double));
    return iterate(&s, goal, patience, progress, error);
}

bool idr_solve(const Operator *a, const double *r, double *x, double goal, Progress *progress,
               GError **error)
{
    if (a->stretched)
        return solve_at_depth(a, depths[0], SHALLOW_PATIENCE, r, x, goal, progress, error);
    double patience = CLAMP(PATIENCE_WORK / (double)(a->cost + 1), MIN_PATIENCE, MAX_PATIENCE);
    for (size_t k = 0;; k++) {
        if (k + 1 == G_N_ELEMENTS(depths) || 3 * (size_t)depths[k + 1] * a->size > MAX_DEEP_CELLS)
            return solve_at_depth(a, depths[k], patience, r, x, goal, progress, error);
        if (solve_at_depth(a, depths[k], SHALLOW_PATIENCE, r, x, goal, progress, NULL))
            return true;
    }
}
