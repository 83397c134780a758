/* Approximate solutions, in plain doubles, of some of a region's equations. Nothing here vouches
 * for a result: iteration.h does. */
#pragma once

#include "chain/solve/linear/equations.h"
#include "chain/solve/linear/idr.h"

/* The equations of the `count` rising `members` in the form (1 + shift)·z - S·z = r. Each unknown
 * is measured in its own unit (NULL for the natural ones) and those left out are 0. */
typedef struct Krylov Krylov;

Krylov *krylov_new(const Equations *equations, const State *members, State count, const Wide *units,
                   double shift);
void krylov_free(Krylov *krylov);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Krylov, krylov_free)

/* Sets z, aiming to leave `reduction` times the largest entry of r. Fails with ERROR_UNSOLVED if
 * it stops getting closer. */
bool krylov_solve(Krylov *krylov, const double *r, double *z, double reduction, Progress *progress,
                  GError **error);

/* A bound on the largest entry of the residual, rounding included. */
double krylov_residual(const Krylov *krylov, const double *r, const double *z);
