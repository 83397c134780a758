/* More digits for the entries of Z that cancelled. */
#pragma once

#include "chain/solve/stationary.h"

#include <float.h>

typedef struct {
    size_t size;
    Vector *cells; /* row after row */
    Wide *doubt;   /* by how much each may be off; NULL for fractions */
} Estimate;

/* The share by which elimination, and the rounding of the chain, may have moved a solution. */
static inline double estimate_error(size_t states)
{
    return (double)(states + 16) * DBL_EPSILON;
}

/* Whether an entry has 8 digits or is too small to show, and whether a whole column is so. */
bool estimate_is_sure(const Estimate *z, size_t cell);
bool estimate_column_is_sure(const Estimate *z, State column);

/* Lessens the doubt of the entries that are not sure, where it can. Fails only if cancelled. */
bool estimate_refine(Estimate *z, const Problem *problem, const Stationary *stationary,
                     GError **error);
