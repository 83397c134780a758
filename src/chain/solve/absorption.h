/* How a chain leaves its transient states. */
#pragma once

#include "chain/classes.h"
#include "chain/solve/linear/vector.h"

/* From each state (a row), the chance that the first state outside `open` is in each of `count`
 * groups, which `column_of` names. `what` is what notices call them. The caller frees it. */
Matrix *absorption_into(const Problem *problem, const bool *open, const State *column_of,
                        State count, const char *what, GError **error);

/* The chance of ending in each closed class (a column) from each state (a row). */
Matrix *absorption_find(const Chain *chain, const Classes *classes, Arithmetic arithmetic,
                        Progress *progress, GError **error);

/* Over the transient states, in canonical order. */
typedef struct {
    Matrix *visits; /* N = (I - Q)^-1: the mean visits to a column's state, from a row's */
    Values *steps;  /* its row sums: the mean time until a closed class is entered */
} Fundamental;

Fundamental *fundamental_find(const Chain *chain, const Classes *classes, Arithmetic arithmetic,
                              Progress *progress, GError **error);
void fundamental_free(Fundamental *fundamental);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fundamental, fundamental_free)

/* The transition matrix with its rows and columns in canonical order: (Q R; 0 C). */
Matrix *canonical_form(const Chain *chain, const Classes *classes, Arithmetic arithmetic,
                       GError **error);
