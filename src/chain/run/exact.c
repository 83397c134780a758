#include "chain/run/exact.h"

#include "chain/solve/linear/vector.h"

#include <flint/fmpq_mat.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>
#include <float.h>
#include <math.h>

#define BITS_PER_DIGIT 3.3219
#define QUICK_MAX_BITS 1024
#define OVERHEAD_BITS 256  /* no multiplication is cheaper than one of this size */
#define QUICK_MAX_WORK 4e7 /* bits times multiplications */
#define EXACT_MAX_WORK 1e12

/* Numbers that have grown by this much keep growing in proportion to the exponent. */
#define STEADY_GROWTH_BITS 2048

typedef struct {
    fmpz_mat_t numerators;
    fmpz_t denominator;
} Scaled;

static Scaled *scaled_new(size_t rows, size_t columns)
{
    Scaled *scaled = g_new(Scaled, 1);
    fmpz_mat_init(scaled->numerators, (slong)rows, (slong)columns);
    fmpz_init_set_ui(scaled->denominator, 1);
    return scaled;
}

static void scaled_free(Scaled *scaled)
{
    if (!scaled)
        return;
    fmpz_mat_clear(scaled->numerators);
    fmpz_clear(scaled->denominator);
    g_free(scaled);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scaled, scaled_free)

static slong scaled_count(const Scaled *scaled)
{
    return scaled->numerators->r * scaled->numerators->c;
}

static double scaled_bits(const Scaled *scaled)
{
    slong bits = _fmpz_vec_max_bits(scaled->numerators->entries, scaled_count(scaled));
    return fmax(fabs((double)bits), (double)fmpz_bits(scaled->denominator));
}

/* Whether `count` numbers of this size may be made, with so many multiplications. */
static bool check_size(double bits, double count, double multiplications, Arithmetic arithmetic,
                       GError **error)
{
    double digits = bits / BITS_PER_DIGIT, work = fmax(bits, OVERHEAD_BITS) * multiplications;
    if (arithmetic == ARITHMETIC_EXACT
            ? digits <= EXACT_MAX_DIGITS && digits * count <= EXACT_MAX_TOTAL_DIGITS &&
                  work <= EXACT_MAX_WORK
            : bits <= QUICK_MAX_BITS && work <= QUICK_MAX_WORK)
        return true;
    g_set_error(error, MARKOV_ERROR, ERROR_LIMIT,
                "The fractions would have about %s digits each, which is past the limit for exact "
                "results of this size.",
                number_rounded(ceil(digits), 2).text);
    return offer_decimals(error);
}

bool exact_check_growth(double bits, double share, double count, double multiplications,
                        Arithmetic arithmetic, GError **error)
{
    return check_size(bits > 8 * STEADY_GROWTH_BITS ? bits / share : bits, count, multiplications,
                      arithmetic, error);
}

static Scaled *scaled_from(const fmpq *fractions, size_t rows, size_t columns,
                           Arithmetic arithmetic, GError **error)
{
    g_autoptr(Scaled) scaled = scaled_new(rows, columns);
    size_t count = rows * columns;
    for (size_t i = 0; i < count; i++) {
        fmpz_lcm(scaled->denominator, scaled->denominator, fmpq_denref(fractions + i));
        if (!check_size((double)fmpz_bits(scaled->denominator), (double)count, 0, arithmetic,
                        error))
            return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        fmpz *entry = scaled->numerators->entries + i;
        fmpz_divexact(entry, scaled->denominator, fmpq_denref(fractions + i));
        fmpz_mul(entry, entry, fmpq_numref(fractions + i));
    }
    return g_steal_pointer(&scaled);
}

static Scaled *scaled_from_matrix(const Matrix *matrix, Arithmetic arithmetic, GError **error)
{
    return scaled_from(matrix->cells->exact, matrix->rows, matrix->columns, arithmetic, error);
}

static void scaled_read(const Scaled *scaled, Values *values)
{
    for (size_t i = 0; i < values->count; i++) {
        fmpq_set_fmpz_frac(values->exact + i, scaled->numerators->entries + i, scaled->denominator);
        /* An infinite double would hide the fraction. */
        values->real[i] = fmax(-DBL_MAX, fmin(number_from_fraction(values->exact + i), DBL_MAX));
    }
}

static Matrix *scaled_to_matrix(const Scaled *scaled)
{
    Matrix *matrix = matrix_new((size_t)scaled->numerators->r, (size_t)scaled->numerators->c, true);
    scaled_read(scaled, matrix->cells);
    return matrix;
}

static void scaled_reduce(Scaled *scaled)
{
    fmpz *entries = scaled->numerators->entries;
    fmpz_t common;
    fmpz_init_set(common, scaled->denominator);
    for (slong i = 0; i < scaled_count(scaled) && !fmpz_is_one(common); i++)
        fmpz_gcd(common, common, entries + i);
    _fmpz_vec_scalar_divexact_fmpz(entries, entries, scaled_count(scaled), common);
    fmpz_divexact(scaled->denominator, scaled->denominator, common);
    fmpz_clear(common);
}

/* Replaces *left by *left · right; they may be the same. */
static bool scaled_multiply(Scaled **left, const Scaled *right, Arithmetic arithmetic,
                            GError **error)
{
    size_t rows = (size_t)(*left)->numerators->r, columns = (size_t)right->numerators->c;
    double count = (double)rows * (double)columns;
    if (!check_size(scaled_bits(*left) + scaled_bits(right), count,
                    count * (double)right->numerators->r, arithmetic, error))
        return false;
    Scaled *product = scaled_new(rows, columns);
    fmpz_mat_mul(product->numerators, (*left)->numerators, right->numerators);
    fmpz_mul(product->denominator, (*left)->denominator, right->denominator);
    scaled_reduce(product);
    scaled_free(*left);
    *left = product;
    return true;
}

static bool apply_power(Scaled **rows, const Matrix *base, guint64 exponent, Arithmetic arithmetic,
                        Progress *progress, GError **error)
{
    g_autoptr(Scaled) power = scaled_from_matrix(base, arithmetic, error);
    if (!power)
        return false;
    double steady = STEADY_GROWTH_BITS + 8 * scaled_bits(power), whole = (double)exponent;
    progress_begin(progress, "Multiplying fractions");
    for (; exponent > 0; exponent >>= 1) {
        double bits = scaled_bits(power);
        if (bits > steady &&
            !check_size(bits * (double)exponent, (double)scaled_count(*rows), 0, arithmetic, error))
            return false;
        if (!progress_update(progress, 1 - log2((double)exponent) / log2(whole + 1), error) ||
            (exponent & 1 && !scaled_multiply(rows, power, arithmetic, error)) ||
            (exponent > 1 && !scaled_multiply(&power, power, arithmetic, error)))
            return false;
    }
    return true;
}

Matrix *exact_multiply(const Matrix *left, const Matrix *right, Arithmetic arithmetic,
                       GError **error)
{
    g_autoptr(Scaled) product = scaled_from_matrix(left, arithmetic, error);
    g_autoptr(Scaled) factor = product ? scaled_from_matrix(right, arithmetic, error) : NULL;
    return factor && scaled_multiply(&product, factor, arithmetic, error)
               ? scaled_to_matrix(product)
               : NULL;
}

Matrix *exact_power(const Matrix *base, guint64 exponent, Arithmetic arithmetic, Progress *progress,
                    GError **error)
{
    g_autoptr(Scaled) power = scaled_new(base->rows, base->rows);
    fmpz_mat_one(power->numerators);
    return apply_power(&power, base, exponent, arithmetic, progress, error)
               ? scaled_to_matrix(power)
               : NULL;
}

static Scaled *step_once(const Chain *chain, const Scaled *edges, const Scaled *now)
{
    Scaled *next = scaled_new(1, chain->size);
    for (State from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
            fmpz_addmul(next->numerators->entries + chain->target[e],
                        now->numerators->entries + from, edges->numerators->entries + e);
    fmpz_mul(next->denominator, now->denominator, edges->denominator);
    scaled_reduce(next);
    return next;
}

/* Takes steps off *time until none are left or squaring would be cheaper. A distribution that comes
 * round again (Brent's test) takes off all whole rounds. */
static bool step_along(const Chain *chain, const Scaled *edges, Scaled **now, guint64 *time,
                       Arithmetic arithmetic, Progress *progress, GError **error)
{
    double size = chain->size, edge_count = (double)chain_edge_count(chain);
    double most = fmax(4 * size + 64, 2 * size * size * size / edge_count);
    double steady = STEADY_GROWTH_BITS + 8 * fmax(scaled_bits(edges), scaled_bits(*now));
    g_autoptr(Scaled) marked = scaled_new(1, chain->size);
    guint64 marked_at = 0;
    progress_begin(progress, "Stepping in fractions");
    for (guint64 done = 1; *time > 0 && (double)done <= most; done++) {
        Scaled *next = step_once(chain, edges, *now);
        scaled_free(*now);
        *now = next;
        --*time;
        /* Equal numerators have equal sums, which are the denominators. */
        if (fmpz_mat_equal(next->numerators, marked->numerators))
            *time %= done - marked_at;
        if (done > 2 * marked_at) {
            fmpz_mat_set(marked->numerators, next->numerators);
            marked_at = done;
        }
        double bits = scaled_bits(next), share = (double)done / (double)(done + *time);
        if (!check_size(bits > steady ? bits / share : bits, size, edge_count * (double)done,
                        arithmetic, error) ||
            !progress_update(progress, share, error))
            return false;
    }
    return true;
}

Values *exact_step(const Chain *chain, const fmpq *fractions, const Values *start, guint64 time,
                   Arithmetic arithmetic, Progress *progress, GError **error)
{
    g_autoptr(Scaled) edges = scaled_from(fractions, 1, chain_edge_count(chain), arithmetic, error);
    g_autoptr(Scaled) now =
        edges ? scaled_from(start->exact, 1, chain->size, arithmetic, error) : NULL;
    if (!now || !step_along(chain, edges, &now, &time, arithmetic, progress, error))
        return NULL;
    if (time > 0) {
        g_autoptr(Matrix) matrix = chain_to_matrix(chain, fractions, error);
        if (!matrix || !apply_power(&now, matrix, time, arithmetic, progress, error))
            return NULL;
    }
    Values *result = values_new(chain->size, true);
    scaled_read(now, result);
    return result;
}

bool exact_may_fall_back(GError *failure, Arithmetic arithmetic, GError **error)
{
    if (arithmetic == ARITHMETIC_EXACT || failure->code == ERROR_CANCELLED) {
        g_propagate_error(error, failure);
        return false;
    }
    g_error_free(failure);
    return true;
}
