#include "chain/run/eigen.h"

#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>

#define BALANCED 1e-11

bool eigen_is_symmetrizable(const Chain *chain, const Classes *classes, const StateClass *class)
{
    g_autofree double *log_weight = g_new0(double, chain->size);
    g_autofree bool *seen = g_new0(bool, chain->size);
    g_autofree State *queue = g_new(State, class->size);
    size_t queued = 0;
    seen[queue[queued++] = class->states[0]] = true;
    for (size_t next = 0; next < queued; next++) {
        State from = queue[next];
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
            State to = chain->target[e];
            if (class_of_state(classes, to) != class)
                continue;
            gssize back = chain_edge(chain, to, from);
            if (back < 0)
                return false;
            double weight =
                log_weight[from] + log(chain->probability[e]) - log(chain->probability[back]);
            if (!seen[to]) {
                seen[queue[queued++] = to] = true;
                log_weight[to] = weight;
            } else if (fabs(weight - log_weight[to]) > BALANCED) {
                return false;
            }
        }
    }
    return true;
}

static lapack_int solve_symmetric(double *block, size_t size, double *real)
{
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            block[i * size + j] = sqrt(block[i * size + j]) * sqrt(block[j * size + i]);
    return LAPACKE_dsyev(LAPACK_COL_MAJOR, 'N', 'U', (lapack_int)size, block, (lapack_int)size,
                         real);
}

/* The condition of each eigenvalue costs both eigenvectors, but without it a nearly defective
 * matrix gives confident nonsense. */
static lapack_int solve_general(double *block, size_t size, double *real, double *imaginary,
                                double *sensitivity)
{
    g_autofree double *left = g_new(double, size *size), *right = g_new(double, size *size);
    g_autofree double *scale = g_new(double, size), *unused = g_new(double, size);
    lapack_int n = (lapack_int)size, low, high;
    double norm;
    lapack_int status =
        LAPACKE_dgeevx(LAPACK_COL_MAJOR, 'B', 'V', 'V', 'E', n, block, n, real, imaginary, left, n,
                       right, n, &low, &high, scale, &norm, sensitivity, unused);
    for (size_t i = 0; i < size; i++)
        sensitivity[i] = norm / sensitivity[i];
    return status;
}

bool eigen_approximate(double *block, size_t size, bool symmetrizable, Eigenvalue *eigenvalues,
                       GError **error)
{
    g_autofree double *real = g_new0(double, size), *imaginary = g_new0(double, size);
    g_autofree double *sensitivity = g_new0(double, size);
    if (symmetrizable ? solve_symmetric(block, size, real)
                      : solve_general(block, size, real, imaginary, sensitivity))
        return fail(error, ERROR_UNSOLVED, "The eigenvalues did not converge.");
    for (size_t i = 0; i < size; i++) {
        Eigenvalue *value = eigenvalues + i;
        double noise = 4 * DBL_EPSILON * sqrt((double)size);
        value->uncertainty = size == 1 ? 0 : fmin(noise * fmax(sensitivity[i], 1), 2);
        double zero = fmin(value->uncertainty, 1e-12);
        value->real = fabs(real[i]) < zero ? 0 : CLAMP(real[i], -1, 1);
        value->imaginary = fabs(imaginary[i]) < zero ? 0 : imaginary[i];
        value->modulus = fmin(hypot(value->real, value->imaginary), 1);
    }
    return true;
}

void eigen_settle(Eigenvalue *eigenvalues, size_t count, const fmpq_t known)
{
    double real = number_from_fraction(known), least = INFINITY;
    Eigenvalue *nearest = eigenvalues;
    for (Eigenvalue *value = eigenvalues; value < eigenvalues + count; value++) {
        double distance = hypot(value->real - real, value->imaginary);
        if (!value->rational && distance < least) {
            least = distance;
            nearest = value;
        }
    }
    nearest->real = real;
    nearest->modulus = fabs(real);
    nearest->imaginary = nearest->uncertainty = 0;
    nearest->rational = true;
    fmpq_set(nearest->fraction, known);
}

static void characteristic_polynomial(fmpz_poly_t polynomial, const Chain *chain,
                                      const fmpq *fractions, const StateClass *class)
{
    fmpq_mat_t block;
    fmpq_poly_t monic;
    fmpq_mat_init(block, class->size, class->size);
    fmpq_poly_init(monic);
    for (State i = 0; i < class->size; i++)
        for (State j = 0; j < class->size; j++) {
            gssize edge = chain_edge(chain, class->states[i], class->states[j]);
            if (edge >= 0)
                fmpq_set(fmpq_mat_entry(block, i, j), fractions + edge);
        }
    fmpq_mat_charpoly(monic, block);
    fmpq_poly_get_numerator(polynomial, monic);
    fmpq_poly_clear(monic);
    fmpq_mat_clear(block);
}

void eigen_make_exact(const Chain *chain, const fmpq *fractions, const StateClass *class,
                      Eigenvalue *eigenvalues)
{
    fmpz_poly_t polynomial;
    fmpz_poly_factor_t factors;
    fmpq_t root;
    fmpz_poly_init(polynomial);
    fmpz_poly_factor_init(factors);
    fmpq_init(root);
    characteristic_polynomial(polynomial, chain, fractions, class);
    fmpz_poly_factor(factors, polynomial);
    for (slong i = 0; i < factors->num; i++) {
        if (fmpz_poly_degree(factors->p + i) != 1)
            continue;
        fmpq_set_fmpz_frac(root, factors->p[i].coeffs, factors->p[i].coeffs + 1);
        fmpq_neg(root, root);
        for (slong repeat = 0; repeat < factors->exp[i]; repeat++)
            eigen_settle(eigenvalues, class->size, root);
    }
    fmpq_clear(root);
    fmpz_poly_factor_clear(factors);
    fmpz_poly_clear(polynomial);
}
