#include "chain/run/low_rank.h"

#include "base/random.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>

#define MIN_SIZE (4 * LOW_RANK)
#define SPENT 1e-12 /* the last direction beside the first, once the others hold everything */

double *low_rank_multiply(const double *left, const double *right, size_t rows, size_t inner,
                          size_t columns)
{
    double *product = g_new(double, rows *columns);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)rows, (int)columns, (int)inner, 1,
                left, (int)inner, right, (int)columns, 0, product, (int)columns);
    return product;
}

/* Orthonormal rows that span random mixtures of the power's, or NULL if too few plainly do. */
static double *span_rows(const Dense *power)
{
    size_t size = power->size;
    g_autofree double *mixtures = g_new(double, LOW_RANK *size);
    Random random = random_seeded(1, 0);
    for (size_t i = 0; i < LOW_RANK * size; i++)
        mixtures[i] = (random_unit(&random) - 0.5) / DENSE_UNIT;
    g_autofree double *rows = low_rank_multiply(mixtures, power->cells, LOW_RANK, size, size);
    double reflectors[LOW_RANK];
    lapack_int n = (lapack_int)size;
    if (LAPACKE_dgeqrf(LAPACK_COL_MAJOR, n, LOW_RANK, rows, n, reflectors) ||
        fabs(rows[(LOW_RANK - 1) * (size + 1)]) > SPENT * fabs(rows[0]) ||
        LAPACKE_dorgqr(LAPACK_COL_MAJOR, n, LOW_RANK, LOW_RANK, rows, n, reflectors))
        return NULL;
    return g_steal_pointer(&rows);
}

/* In a thin power the rows share too few states to have much in common. */
static bool is_thin(const Dense *power)
{
    size_t filled = 0;
    for (size_t i = 0; i < power->size; i++)
        filled += power->cells[power->size / 2 * power->size + i] > 0;
    return filled < power->size / 2;
}

LowRank *low_rank_find(const Dense *power, const double *limit)
{
    size_t size = power->size;
    double *right = size < MIN_SIZE || is_thin(power) ? NULL : span_rows(power);
    if (!right)
        return NULL;
    g_autoptr(LowRank) factors = g_new(LowRank, 1);
    *factors = (LowRank){size, g_new(double, size *LOW_RANK), right, NULL};
    g_autofree double *rest = g_new(double, size *size);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            rest[i * size + j] = power->cells[i * size + j] / DENSE_UNIT - (limit ? limit[j] : 0);
    int n = (int)size;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, LOW_RANK, n, 1, rest, n, right, n, 0,
                factors->left, LOW_RANK);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, LOW_RANK, -1, factors->left,
                LOW_RANK, right, n, 1, rest, n);
    for (size_t i = 0; i < size; i++)
        if (cblas_dasum(n, rest + i * size, 1) > 4 * DBL_EPSILON * sqrt(n))
            return NULL;
    factors->core = low_rank_multiply(right, factors->left, LOW_RANK, size, LOW_RANK);
    return g_steal_pointer(&factors);
}

void low_rank_free(LowRank *factors)
{
    if (!factors)
        return;
    g_free(factors->left);
    g_free(factors->right);
    g_free(factors->core);
    g_free(factors);
}
