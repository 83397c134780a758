/* Turns sequences of numbers, such as prices, into sequences of a few symbols. In each function
 * `value` gives the number that each token stands for. */
#pragma once

#include "chain/make/fit/sequences.h"

#define SERIES_MAX_BINS 1000

/* The cuts that make `bins` bins about equally full; fewer if many values are the same. */
GArray *series_even_cuts(const Sequences *series, const double *value, size_t bins);

/* Names each number's bin: "<10", "10..20", "20+". The cuts are rising doubles, at least one; a
 * number on a cut goes above it. */
Sequences *series_in_bins(const Sequences *series, const double *value, const GArray *cuts);

/* The largest change that counts as none. */
typedef struct {
    double size;
    bool relative; /* a share of the value before */
} Flat;

/* Names each change "up", "flat" or "down". */
Sequences *series_changes(const Sequences *series, const double *value, Flat flat);
