/* The few distributions that judging a fitted chain needs. */
#pragma once

#include <stdbool.h>

/* The chance that a chi-square variable with `freedom` degrees of freedom exceeds `statistic`. */
double chi_square_tail(double statistic, double freedom);

/* The z for which a standard normal variable lies within ±z with chance `confidence`. */
double normal_half_width(double confidence);

typedef struct {
    double low, high;
} Interval;

/* Wilson's score interval for a share, which unlike p ± z√(pq/n) is sound at 0 and at 1. */
Interval wilson_interval(double successes, double trials, double z);

/* Pearson's test of independence, summed over several tables of counts. */
typedef struct {
    double statistic, freedom;
    double observations, cells; /* in the tables that have any freedom */
} ChiSquare;

/* Adds a table. `squares` is the sum, over its cells, of count² / (row total · column total). */
void chi_square_add(ChiSquare *test, double total, double squares, double rows, double columns);

double chi_square_p_value(const ChiSquare *test);

/* Whether the cells hold enough observations for the p-value to mean much. */
bool chi_square_is_sound(const ChiSquare *test);
