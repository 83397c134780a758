#include "chain/solve/linear/vector.h"

#include <flint/fmpq_vec.h>
#include <float.h>

/* No fraction in a result is much longer than one denominator from each row together. */
static double estimate_result_bits(const Problem *problem)
{
    const Chain *chain = problem->chain;
    double total = 0;
    for (State i = 0; i < chain->size; i++) {
        flint_bitcnt_t longest = 0;
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++)
            longest = MAX(longest, fmpz_bits(fmpq_denref(problem->fractions + e)));
        total += (double)longest;
    }
    return total * chain->size;
}

bool problem_init(Problem *problem, const Chain *chain, const Values *given, Arithmetic arithmetic,
                  Progress *progress, GError **error)
{
    *problem = (Problem){.chain = chain, .progress = progress};
    if (!chain_choose_fractions(chain, arithmetic, &problem->fractions, error))
        return false;
    if (problem->fractions && estimate_result_bits(problem) > MAX_EXACT_RESULT_BITS)
        return fail(
            error, ERROR_LIMIT,
            "Fractions for %s states could run past the limit of 100 MB. Leave out --exact.",
            number_grouped(chain->size).text);
    if (given && !given->exact) {
        problem->fractions = NULL;
        if (arithmetic == ARITHMETIC_EXACT)
            return fail(error, ERROR_LIMIT,
                        "Rounded numbers have no exact answer. Leave out --exact.");
    }
    size_t edges = problem->fractions ? 0 : chain_edge_count(chain), e = 0;
    while (e < edges && chain->probability[e] >= DBL_MIN)
        e++;
    problem->faint = e < edges;
    return true;
}

Vector *vector_new(size_t count, bool exact)
{
    Vector *vector = g_new(Vector, 1);
    *vector = (Vector){count, exact ? NULL : g_new0(Wide, count + 1),
                       exact ? _fmpq_vec_init((slong)count + 1) : NULL};
    g_assert(!exact || vector->exact);
    return vector;
}

Vector *vector_for_states(const Problem *problem)
{
    return vector_new(problem->chain->size, problem->fractions);
}

Vector *vector_from_values(const Values *values, bool exact)
{
    Vector *vector = vector_new(values->count, exact);
    for (size_t i = 0; i < values->count; i++)
        if (exact)
            fmpq_set(vector->exact + i, values->exact + i);
        else
            vector->wide[i] = wide_from(values->real[i]);
    return vector;
}

Vector *vector_copy(const Vector *vector)
{
    Vector *copy = vector_new(vector->count, vector->exact);
    for (size_t i = 0; i < vector->count; i++)
        vector_add(copy, i, vector, i);
    return copy;
}

void vector_free(Vector *vector)
{
    if (!vector)
        return;
    if (vector->exact)
        _fmpq_vec_clear(vector->exact, (slong)vector->count + 1);
    g_free(vector->wide);
    g_free(vector);
}

void vector_set_integer(Vector *x, size_t i, int value)
{
    if (x->exact)
        fmpq_set_si(x->exact + i, value, 1);
    else
        x->wide[i] = wide_from(value);
}

void vector_add(Vector *x, size_t i, const Vector *a, size_t j)
{
    if (x->exact)
        fmpq_add(x->exact + i, x->exact + i, a->exact + j);
    else
        x->wide[i] = wide_add(x->wide[i], a->wide[j]);
}

void vector_subtract(Vector *x, size_t i, const Vector *a, size_t j)
{
    if (x->exact)
        fmpq_sub(x->exact + i, x->exact + i, a->exact + j);
    else
        x->wide[i] = wide_subtract(x->wide[i], a->wide[j]);
}

void vector_divide(Vector *x, size_t i, const Vector *a, size_t j)
{
    if (x->exact)
        fmpq_div(x->exact + i, x->exact + i, a->exact + j);
    else
        x->wide[i] = wide_divide(x->wide[i], a->wide[j]);
}

void vector_add_product(Vector *x, size_t i, const Vector *a, size_t j, const Vector *b, size_t k)
{
    if (x->exact)
        fmpq_addmul(x->exact + i, a->exact + j, b->exact + k);
    else
        x->wide[i] = wide_add(x->wide[i], wide_multiply(a->wide[j], b->wide[k]));
}

void vector_add_flow(Vector *x, size_t i, const Vector *a, size_t j, const Problem *problem,
                     size_t edge)
{
    if (x->exact)
        fmpq_addmul(x->exact + i, a->exact + j, problem->fractions + edge);
    else
        x->wide[i] =
            wide_add(x->wide[i], wide_times(a->wide[j], problem->chain->probability[edge]));
}

int vector_sign(const Vector *x, size_t i)
{
    return x->exact ? fmpq_sgn(x->exact + i) : (x->wide[i].digits > 0) - (x->wide[i].digits < 0);
}

bool vector_agree(const Vector *x, size_t i, size_t j, double slack)
{
    if (x->exact)
        return fmpq_equal(x->exact + i, x->exact + j);
    if (wide_is_zero(x->wide[j]))
        return wide_is_zero(x->wide[i]);
    return fabs(wide_ratio(x->wide[i], x->wide[j]) - 1) <= slack;
}

static void add_flows(Vector *to, const bool *receives, const Vector *from, Direction direction,
                      const Problem *problem)
{
    const Chain *chain = problem->chain;
    g_autofree bool *gives = g_new(bool, chain->size);
    for (State i = 0; i < chain->size; i++)
        gives[i] = vector_sign(from, i) != 0;
    const bool *tails = direction == FORWARD ? gives : receives;
    const bool *heads = direction == FORWARD ? receives : gives;
    for (State i = 0; i < chain->size; i++) {
        if (!tails[i])
            continue;
        for (size_t e = chain->row_start[i], end = chain->row_start[i + 1]; e < end; e++) {
            State j = chain->target[e];
            if (heads[j] && direction == FORWARD)
                vector_add_flow(to, j, from, i, problem, e);
            else if (heads[j])
                vector_add_flow(to, i, from, j, problem, e);
        }
    }
}

void vector_add_step(Vector *to, const bool *receives, const Vector *from, Direction direction,
                     const Problem *problem)
{
    if (!from->exact) {
        add_flows(to, receives, from, direction, problem);
        return;
    }
    /* Over a common denominator the sums need no long divisions. */
    g_autoptr(Vector) whole = vector_new(from->count, true);
    g_autoptr(Vector) sums = vector_new(from->count, true);
    fmpz_t common;
    fmpz_init_set_ui(common, 1);
    for (size_t i = 0; i < from->count; i++)
        fmpz_lcm(common, common, fmpq_denref(from->exact + i));
    for (size_t i = 0; i < from->count; i++)
        fmpq_mul_fmpz(whole->exact + i, from->exact + i, common);
    add_flows(sums, receives, whole, direction, problem);
    for (size_t i = 0; i < from->count; i++) {
        fmpq_div_fmpz(sums->exact + i, sums->exact + i, common);
        fmpq_add(to->exact + i, to->exact + i, sums->exact + i);
    }
    fmpz_clear(common);
}

Wide vector_wide(const Vector *x, size_t i)
{
    if (!x->exact)
        return x->wide[i];
    if (fmpq_is_zero(x->exact + i))
        return WIDE_ZERO;
    slong above, below;
    double numerator = fmpz_get_d_2exp(&above, fmpq_numref(x->exact + i));
    double denominator = fmpz_get_d_2exp(&below, fmpq_denref(x->exact + i));
    return wide_from_power(numerator / denominator, above - below);
}

void vector_export(Values *values, size_t i, const Vector *x, size_t j, Overflow *overflow)
{
    if (x->exact)
        fmpq_set(values->exact + i, x->exact + j);
    double real = x->exact ? number_from_fraction(x->exact + j) : wide_to_double(x->wide[j]);
    if (fabs(real) < SMALLEST_RESULT && vector_sign(x, j) != 0) {
        real = 0;
        overflow->too_small++;
    }
    overflow->too_large += fabs(real) > LARGEST_RESULT;
    values->real[i] = real;
}

bool overflow_report(const Overflow *overflow, const char *what, Progress *progress, GError **error)
{
    if (overflow->too_large)
        return fail(error, ERROR_LIMIT,
                    "Some %s are finite but beyond 1e300, the largest decimal that can be shown.",
                    what);
    if (overflow->too_small)
        progress_notice(progress, "%s of the %s %s below 1e-300, and 0 as a decimal.",
                        number_grouped(overflow->too_small).text, what,
                        overflow->too_small == 1 ? "is" : "are");
    return true;
}

Values *vector_to_values(const Vector *x, const char *what, Progress *progress, GError **error)
{
    g_autoptr(Values) values = values_new(x->count, x->exact);
    Overflow overflow = {0};
    for (size_t i = 0; i < x->count; i++)
        vector_export(values, i, x, i, &overflow);
    return overflow_report(&overflow, what, progress, error) ? g_steal_pointer(&values) : NULL;
}

Values *vector_to_capped(const Vector *x, const char *what, Progress *progress)
{
    Values *values = values_new(x->count, x->exact);
    Overflow overflow = {0};
    for (size_t i = 0; i < x->count; i++) {
        vector_export(values, i, x, i, &overflow);
        values->real[i] = MIN(values->real[i], DBL_MAX);
    }
    if (overflow.too_large)
        progress_notice(progress, "%s of the %s %s finite but too large for a decimal: \">1e300\".",
                        number_grouped(overflow.too_large).text, what,
                        overflow.too_large == 1 ? "is" : "are");
    overflow_report(&(Overflow){.too_small = overflow.too_small}, what, progress, NULL);
    return values;
}

Values *vector_to_probabilities(const Vector *x, const char *what, Progress *progress)
{
    Values *values = vector_to_values(x, what, progress, NULL);
    g_assert(values);
    for (size_t i = 0; i < values->count; i++)
        values->real[i] = MIN(values->real[i], 1);
    return values;
}
