/* Detailed balance: w(i)·A(i, j) = w(j)·A(j, i) on every edge of a closed class. */
#pragma once

#include "chain/classes.h"
#include "chain/solve/linear/vector.h"

/* The only weights that could be in balance, with 1 at each closed class's first state. They are
 * carried along a tree of edges, and stay 0 past an edge with no way back. */
Vector *balance_weights(const Problem *problem, const Classes *classes);

/* A flag for each closed class, which the caller frees. Doubles may differ by the share `slack`. */
bool *balance_holds(const Problem *problem, const Classes *classes, const Vector *weights,
                    double slack);
