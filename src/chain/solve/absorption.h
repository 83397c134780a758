/* How a chain leaves its transient states. */
#pragma once

#include "base/progress.h"
#include "chain/classes.h"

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
