#include "chain/make/fit/statistics.h"

#include <glib.h>
#include <math.h>

#define PRECISION 1e-15
#define SOUND_COUNT_A_CELL 5

/* ln Γ(a) by Stirling's series; lgamma() writes a global. */
static double log_gamma(double a)
{
    if (a < 100)
        return log(tgamma(a));
    return (a - 0.5) * log(a) - a + 0.5 * log(2 * G_PI) + (1 - 1 / (30 * a * a)) / (12 * a);
}

/* The lower incomplete gamma function over x^a e^-x, for x < a + 1. */
static double lower_series(double a, double x)
{
    double term = 1 / a, sum = term;
    for (int k = 1; term > sum * PRECISION; k++) {
        term *= x / (a + k);
        sum += term;
    }
    return sum;
}

/* The upper one likewise, for x >= a + 1: Legendre's continued fraction, by Lentz's method. */
static double upper_fraction(double a, double x)
{
    double b = x + 1 - a, c = G_MAXDOUBLE, d = 1 / b, value = d, change = 0;
    for (int k = 1; fabs(change - 1) > PRECISION; k++) {
        double numerator = k * (a - k);
        b += 2;
        d = 1 / (b + numerator * d);
        c = b + numerator / c;
        change = c * d;
        value *= change;
    }
    return value;
}

double chi_square_tail(double statistic, double freedom)
{
    if (statistic <= 0 || freedom <= 0)
        return 1;
    double a = freedom / 2, x = statistic / 2;
    double scale = exp(a * log(x) - x - log_gamma(a));
    return x < a + 1 ? 1 - scale * lower_series(a, x) : scale * upper_fraction(a, x);
}

double normal_half_width(double confidence)
{
    double low = 0, high = 10;
    for (int halving = 0; halving < 60; halving++) {
        double middle = (low + high) / 2;
        if (erfc(middle / G_SQRT2) > 1 - confidence)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Interval wilson_interval(double successes, double trials, double z)
{
    if (trials == 0)
        return (Interval){0, 1};
    double centre = successes + z * z / 2, whole = trials + z * z;
    double spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4);
    return (Interval){successes == 0 ? 0 : (centre - spread) / whole,
                      successes == trials ? 1 : (centre + spread) / whole};
}

void chi_square_add(ChiSquare *test, double total, double squares, double rows, double columns)
{
    if (rows < 2 || columns < 2)
        return;
    test->statistic += total * fmax(squares - 1, 0);
    test->freedom += (rows - 1) * (columns - 1);
    test->observations += total;
    test->cells += rows * columns;
}

double chi_square_p_value(const ChiSquare *test)
{
    return chi_square_tail(test->statistic, test->freedom);
}

bool chi_square_is_sound(const ChiSquare *test)
{
    return test->observations >= SOUND_COUNT_A_CELL * test->cells;
}
