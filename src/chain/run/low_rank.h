/* A high power of a large matrix has forgotten all but a few slow modes, and so is the product of
 * two thin tables. Its further powers and its eigenvalues then cost next to nothing. */
#pragma once

#include "chain/run/dense.h"

#define LOW_RANK 128

typedef struct {
    size_t size;
    double *left;  /* size × LOW_RANK */
    double *right; /* LOW_RANK × size, with orthonormal rows */
    double *core;  /* right · left, which has the same eigenvalues but for zeros */
} LowRank;

/* The factors of a square power, less `limit` in each row unless that is NULL. They are checked to
 * give back every row but for rounding. NULL if they do not, or would save nothing. */
LowRank *low_rank_find(const Dense *power, const double *limit);
void low_rank_free(LowRank *factors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LowRank, low_rank_free)

/* The product of plain tables, rows × inner by inner × columns. The caller frees it. */
double *low_rank_multiply(const double *left, const double *right, size_t rows, size_t inner,
                          size_t columns);
