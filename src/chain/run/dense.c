#include "chain/run/dense.h"

#include <cblas.h>
#include <math.h>

#define SMALLEST_SHOWN 1e-300
#define UNCHANGED 1e-13

static Dense *dense_zero(size_t rows, size_t size)
{
    Dense *dense = g_new(Dense, 1);
    *dense = (Dense){rows, size, g_new0(double, rows *size), false};
    return dense;
}

Dense *dense_new(size_t rows, size_t size, const double *probabilities)
{
    Dense *dense = dense_zero(rows, size);
    for (size_t i = 0; i < rows * size; i++)
        dense->cells[i] = probabilities[i] * DENSE_UNIT;
    return dense;
}

Dense *dense_from_chain(const Chain *chain)
{
    Dense *dense = dense_zero(chain->size, chain->size);
    for (size_t from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
            dense->cells[from * chain->size + chain->target[e]] =
                chain->probability[e] * DENSE_UNIT;
    return dense;
}

void dense_free(Dense *dense)
{
    if (dense)
        g_free(dense->cells);
    g_free(dense);
}

void dense_rescale(Dense *dense)
{
    for (size_t i = 0; i < dense->rows; i++) {
        double *row = dense->cells + i * dense->size, sum = 0;
        for (size_t j = 0; j < dense->size; j++)
            sum += row[j];
        sum /= DENSE_UNIT;
        for (size_t j = 0; j < dense->size; j++) {
            double value = row[j] / sum;
            dense->dropped |= row[j] > 0 && value < DENSE_NEGLIGIBLE;
            row[j] = value < DENSE_NEGLIGIBLE ? 0 : value;
        }
    }
}

Dense *dense_product(const Dense *left, const Dense *right)
{
    Dense *product = dense_zero(left->rows, left->size);
    int size = (int)left->size;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)left->rows, size, size, 1,
                left->cells, size, right->cells, size, 0, product->cells, size);
    product->dropped = left->dropped || right->dropped;
    dense_rescale(product);
    return product;
}

void dense_multiply(Dense **left, const Dense *right)
{
    Dense *product;
    if (*left) {
        product = dense_product(*left, right);
    } else {
        product = g_memdup2(right, sizeof *right);
        product->cells = g_memdup2(right->cells, right->rows * right->size * sizeof(double));
    }
    dense_free(*left);
    *left = product;
}

/* Each entry is held against its own size: what leaks between weakly joined parts doubles with
 * each squaring, however small it is. */
static bool is_unchanged(const Dense *before, const Dense *after)
{
    for (size_t i = 0; i < before->rows * before->size; i++)
        if (fabs(after->cells[i] - before->cells[i]) > UNCHANGED * before->cells[i])
            return false;
    return true;
}

static Dense *identity(size_t size)
{
    Dense *dense = dense_zero(size, size);
    for (size_t i = 0; i < size; i++)
        dense->cells[i * size + i] = DENSE_UNIT;
    return dense;
}

bool dense_apply_power(Dense **rows, const Dense *base, guint64 exponent, Progress *progress,
                       GError **error)
{
    g_autoptr(Dense) latest = NULL;
    const Dense *power = base;
    double squarings = log2((double)exponent + 2);
    progress_begin(progress, "Squaring the matrix");
    for (int done = 0; exponent > 0; done++) {
        if (!progress_update(progress, done / squarings, error))
            return false;
        if (exponent & 1)
            dense_multiply(rows, power);
        exponent >>= 1;
        if (exponent == 0)
            break;
        Dense *square = dense_product(power, power);
        if (is_unchanged(power, square))
            exponent = 1;
        dense_free(latest);
        power = latest = square;
    }
    if (!*rows)
        *rows = identity(base->size);
    return true;
}

void dense_read(const Dense *dense, double *probabilities, Progress *progress)
{
    bool hidden = false;
    for (size_t i = 0; i < dense->rows * dense->size; i++) {
        bool tiny = dense->cells[i] < SMALLEST_SHOWN * DENSE_UNIT;
        hidden |= tiny && (dense->dropped || dense->cells[i] > 0);
        probabilities[i] = tiny ? 0 : MIN(dense->cells[i] / DENSE_UNIT, 1);
    }
    if (hidden)
        progress_notice(progress, "Probabilities below 1e-300 are shown as 0.");
}
