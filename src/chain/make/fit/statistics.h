/* The few distributions that judging a fitted chain needs. */
#pragma once

#include "base/random.h"

#include <math.h>

/* The chance that a chi-square variable with `freedom` degrees of freedom exceeds `statistic`.
 * MPFR's incomplete gamma function takes many seconds on a large value of either. */
double chi_square_tail(double statistic, double freedom);

/* The z for which a standard normal variable lies within ±z with chance `confidence`. */
double normal_half_width(double confidence);

typedef struct {
    double low, high;
} Interval;

/* Wilson's score interval for a share, which unlike p ± z√(pq/n) is sound at 0 and at 1. */
Interval wilson_interval(double successes, double trials, double z);

/* How many of the `marked` things among `all` are in a sample of `taken`, without replacement. It
 * takes a bounded time, however large the numbers. */
double hypergeometric_draw(Random *random, double taken, double marked, double all);

/* For a count: the term that likelihood ratios are made of. */
static inline double x_log_x(double count)
{
    return count > 1 ? count * log(count) : 0;
}
