/* Induced dimension reduction, IDR(s), after van Gijzen and Sonneveld: an iteration for A·x = r
 * that needs only products with A. Unlike BiCGSTAB it copes with several eigenvalues close to 0. */
#pragma once

#include "base/progress.h"

/* A matrix whose eigenvalues lie within 1 of 1, unless it is stretched. */
typedef struct {
    size_t size;
    size_t cost; /* of a product, in multiplications */
    void (*apply)(void *data, const double *in, double *out);
    void *data;
    bool stretched; /* some lie far to the right; it then gets one short try */
} Operator;

/* Sets x so that no entry of the residual, as the method tracks it, is above `goal`. Fails with
 * ERROR_UNSOLVED if it stops getting closer. */
bool idr_solve(const Operator *a, const double *r, double *x, double goal, Progress *progress,
               GError **error);

/* The largest absolute value, or NaN if there is one. */
double largest_entry(const double *values, size_t count);
