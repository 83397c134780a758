/* A region's equations in one direction, laid out for iteration:
 *     diagonal[i]·x[i] = b[i] + sum of weight[e]·x[column[e]], for start[i] <= e < start[i + 1].
 * Unknowns are numbered as in the region, and columns rise within a row. */
#pragma once

#include "chain/solve/linear/region.h"

typedef struct {
    State size;
    Direction direction;
    size_t *start;
    State *column;
    double *weight;
    double *diagonal, *diagonal_rest; /* together, to twice the digits of a double */

    /* Parts with no terms between them. The rising unknowns of part p are by_part[k], for
     * part_start[p] <= k < part_start[p + 1]. Small ones count together as one. */
    State part_count;
    State *part_start, *by_part;
} Equations;

Equations *equations_new(const Region *region, Direction direction);
void equations_free(Equations *equations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Equations, equations_free)

/* The size of unknown i if nothing else is known: in these units the equations are those of the
 * chain without its self-loops, whose coefficients are at most 1. */
static inline Wide equations_natural_unit(const Equations *equations, State i)
{
    return equations->direction == BACKWARD
               ? WIDE_ONE
               : wide_divide(WIDE_ONE, wide_from(equations->diagonal[i]));
}

/* By how much equation i fails, as a share of its left side, which is not 0. It is worked out to 30
 * digits, since it is all cancellation. */
double equations_misfit(const Equations *equations, State i, const Wide *b, const Wide *x);
