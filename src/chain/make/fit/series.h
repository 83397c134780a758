/* Turns sequences of numbers, such as prices, into sequences of a few symbols. In each function
 * `value` gives the number that each token stands for, and the series may have gaps. */
#pragma once

#include "chain/make/fit/sequences.h"

#define SERIES_MAX_BINS 1000

/* The cuts that make `bins` bins about equally full; fewer if many values are the same. */
GArray *series_even_cuts(const Sequences *series, const double *value, size_t bins);

/* A number's bin, counted from 0. The cuts are rising doubles; a number on a cut goes above it. */
guint series_bin(double value, const GArray *cuts);

/* Replaces each number by the name of its bin: "<10", "10..20", "20+". It needs at least one cut.
 */
void series_put_in_bins(Sequences *series, const double *value, const GArray *cuts);

/* The largest change that counts as none. */
typedef struct {
    double size;
    bool relative; /* a share of the value before */
} Flat;

/* Replaces each number by "up", "flat" or "down", or by a gap if none comes just before it, and
 * says how many changes there are. */
size_t series_name_changes(Sequences *series, const double *value, Flat flat);
