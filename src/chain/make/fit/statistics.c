#include "chain/make/fit/statistics.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>

#define PRECISION 1e-15
#define DRAWN_ONE_BY_ONE 24
#define NORMAL_VARIANCE 25 /* above it a count is drawn from the normal curve */
#define ROUNDING_VARIANCE (1.0 / 12)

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

/* For a sample and a marked part that are each at most half of all. */
static double draw_from_halves(Random *random, double taken, double marked, double all)
{
    double few = MIN(taken, marked), many = MAX(taken, marked);
    if (few <= DRAWN_ONE_BY_ONE) {
        int64_t unseen = (int64_t)many;
        for (int i = 0; i < (int)few; i++)
            unseen -= (int64_t)(random_unit(random) * (all - i)) < unseen;
        return many - (double)unseen;
    }
    double mean = few * many / all;
    double variance = mean * (all - few) / all * (all - many) / (all - 1);
    if (variance > NORMAL_VARIANCE) {
        double radius = sqrt(-2 * log(1 - random_unit(random)));
        double z = radius * cos(2 * G_PI * random_unit(random));
        return fmin(fmax(round(mean + z * sqrt(variance - ROUNDING_VARIANCE)), 0), few);
    }
    double neither = all - few - many;
    double chance = exp(log_gamma(all - few + 1) - log_gamma(all + 1) +
                        (log_gamma(all - many + 1) - log_gamma(neither + 1)));
    /* The chances sum to 1 only roughly, so the search also ends where they vanish. */
    double left = random_unit(random) - chance, found = 0;
    while (left > 0 && found < few && (found < mean || chance > DBL_EPSILON)) {
        chance *= (few - found) * (many - found) / ((found + 1) * (neither + found + 1));
        left -= chance;
        found++;
    }
    return found;
}

double hypergeometric_draw(Random *random, double taken, double marked, double all)
{
    bool left_out = 2 * taken > all, unmarked = 2 * marked > all;
    double sample = left_out ? all - taken : taken;
    double found = draw_from_halves(random, sample, unmarked ? all - marked : marked, all);
    found = unmarked ? sample - found : found;
    return left_out ? marked - found : found;
}
