/* The few distributions that judging a fitted chain needs. */
#pragma once

/* The chance that a chi-square variable with `freedom` degrees of freedom exceeds `statistic`. */
double chi_square_tail(double statistic, double freedom);

/* The z for which a standard normal variable lies within ±z with chance `confidence`. */
double normal_half_width(double confidence);

typedef struct {
    double low, high;
} Interval;

/* Wilson's score interval for a share, which unlike p ± z√(pq/n) is sound at 0 and at 1. */
Interval wilson_interval(double successes, double trials, double z);
