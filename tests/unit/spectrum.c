#include "chain/run/spectrum.h"
#include "chain/run/distance.h"
#include "chain/run/mixing.h"
#include "chain/run/step.h"
#include "support/digits.h"
#include "support/sample_chains.h"

#include <complex.h>
#include <math.h>

/* The sums of the eigenvalues' powers are the traces of the matrix's. */
static void test_traces(void)
{
    Random random = random_seeded(1, 0);
    for (int trial = 0; trial < 200; trial++) {
        g_autoptr(Chain) chain = chain_at_random(&random);
        g_autoptr(Spectrum) spectrum =
            spectrum_compute(chain, trial % 2 ? ARITHMETIC_FLOAT : ARITHMETIC_AUTO, NULL, NULL);
        g_assert_cmpfloat(spectrum->eigenvalues[0].real, ==, 1);
        for (unsigned exponent = 1; exponent <= chain->size; exponent++) {
            g_autoptr(Matrix) power = step_matrix(chain, exponent, ARITHMETIC_FLOAT, NULL, NULL);
            double complex difference = 0;
            double doubt = 1e-12;
            for (State i = 0; i < chain->size; i++) {
                const Eigenvalue *value = spectrum->eigenvalues + i;
                difference += cpow(value->real + (double complex)I * value->imaginary, exponent) -
                              power->cells->real[i * (chain->size + 1)];
                doubt += exponent * value->uncertainty;
            }
            g_assert_cmpfloat(cabs(difference), <=, doubt);
        }
    }
}

/* Remembering the last five throws of a coin: 0 is an eigenvalue 31 times, in Jordan blocks. */
static void test_defective(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 32; i++)
        g_string_append_printf(text, "s%d -> s%d 1/3\ns%d -> s%d 2/3\n", i, 2 * i % 32, i,
                               2 * i % 32 + 1);
    g_autoptr(Chain) chain = chain_of_text(text->str);
    g_autoptr(Spectrum) exact = spectrum_compute(chain, ARITHMETIC_AUTO, NULL, NULL);
    g_autoptr(Spectrum) rounded = spectrum_compute(chain, ARITHMETIC_FLOAT, NULL, NULL);
    g_assert_true(exact->certain && fmpq_is_one(exact->gap->exact));
    g_assert_false(rounded->certain);
    for (int i = 1; i < 32; i++) {
        g_assert_true(exact->eigenvalues[i].rational && exact->eigenvalues[i].modulus == 0);
        g_assert_cmpfloat(rounded->eigenvalues[i].modulus, <=, rounded->eigenvalues[i].uncertainty);
    }
}

/* Far from normal, but reversible: the eigenvalues are 2√(pq)·cos(kπ/n). */
static void test_drifting_walk(void)
{
    g_autoptr(Chain) chain = chain_of_family("path", "120", "p=0.9");
    g_autoptr(Spectrum) spectrum = spectrum_compute(chain, ARITHMETIC_AUTO, NULL, NULL);
    g_assert_true(spectrum->certain);
    g_assert_cmpfloat_with_epsilon(spectrum->gap->real[0], 1 - 0.6 * cos(G_PI / 120), 1e-12);
}

static void test_tiny_gap(void)
{
    g_autoptr(Chain) chain = chain_of_text("a -> a *\na -> b 1e-30\nb -> b *\nb -> a 2e-30\n");
    g_autoptr(Spectrum) spectrum = spectrum_compute(chain, ARITHMETIC_FLOAT, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(spectrum->gap->real[0] / 3e-30, 1, 1e-9);
    double time;
    g_assert_true(mixing_time(chain, 0.25, &time, NULL, NULL));
    g_assert_cmpfloat_with_epsilon(time / (log(8 / 3.0) / 3e-30), 1, 1e-8);
}

/* From the worse start the distance is 3/4 · 0.92^t. */
static void test_mixing_time(void)
{
    g_autoptr(Chain) city = chain_of_text("0.94 0.06\n0.02 0.98\n");
    for (int percent = 1; percent < 100; percent += 3) {
        double time, distance = percent / 100.0;
        g_assert_true(mixing_time(city, distance, &time, NULL, NULL));
        g_assert_cmpfloat(time, ==, fmax(0, ceil(log(distance / 0.75) / log(0.92))));
    }
}

/* Large and slow enough to be read from low-rank factors. The eigenvalues are (1 + e^iθ) / 2. */
static void test_slow_cycle(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 520; i++)
        g_string_append_printf(text, "s%d -> s%d 1/2\ns%d -> s%d 1/2\n", i, i, i, (i + 1) % 520);
    g_autoptr(Chain) chain = chain_of_text(text->str);
    g_autoptr(Spectrum) spectrum = spectrum_compute(chain, ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(spectrum->gap->real[0], 2 * pow(sin(G_PI / 1040), 2));
}

static void assert_mixes_as_its_curve(const Chain *chain, double distance)
{
    double time;
    g_assert_true(mixing_time(chain, distance, &time, NULL, NULL));
    g_autoptr(Values) curve =
        distance_curve(chain, NULL, (guint64)time, ARITHMETIC_FLOAT, NULL, NULL);
    g_assert_cmpfloat(curve->real[curve->count - 1], <=, distance);
    g_assert_cmpfloat(curve->real[curve->count - 2], >, distance);
}

static void test_mixing_time_of_large_chains(void)
{
    g_autoptr(Chain) urns = chain_of_family("ehrenfest", "530", "stay=0.9");
    g_autoptr(Chain) links = chain_of_family("random", "400", NULL);
    g_autoptr(Chain) ring = chain_of_family("ring", "521", "p=0.7");
    assert_mixes_as_its_curve(urns, 1e-3);
    assert_mixes_as_its_curve(links, 0.01);
    assert_mixes_as_its_curve(ring, 0.25);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spectrum/traces", test_traces);
    g_test_add_func("/spectrum/defective", test_defective);
    g_test_add_func("/spectrum/drifting-walk", test_drifting_walk);
    g_test_add_func("/spectrum/tiny-gap", test_tiny_gap);
    g_test_add_func("/spectrum/mixing-time", test_mixing_time);
    g_test_add_func("/spectrum/slow-cycle", test_slow_cycle);
    g_test_add_func("/spectrum/mixing-time-of-large-chains", test_mixing_time_of_large_chains);
    return g_test_run();
}
