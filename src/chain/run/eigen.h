/* The eigenvalues of one class's block of the transition matrix. In canonical order the matrix is
 * block triangular, so together these are all of them, and most defective matrices fall apart into
 * harmless blocks. */
#pragma once

#include "chain/classes.h"
#include "chain/run/low_rank.h"
#include "chain/run/spectrum.h"

/* Whether the block is similar to a symmetric one: it passes Kolmogorov's test on every cycle. */
bool eigen_is_symmetrizable(const Chain *chain, const Classes *classes, const StateClass *class);

/* Sets the doubles and the uncertainty of `size` eigenvalues. Overwrites the block. */
bool eigen_approximate(double *block, size_t size, bool symmetrizable, Eigenvalue *eigenvalues,
                       Progress *progress, GError **error);

/* The same for the LOW_RANK largest eigenvalues of a product. False if they did not converge. */
bool eigen_from_factors(const LowRank *factors, Eigenvalue *eigenvalues);

/* Replaces the approximations of the class's rational eigenvalues by their fractions. */
void eigen_make_exact(const Chain *chain, const fmpq *fractions, const StateClass *class,
                      Eigenvalue *eigenvalues);

/* Makes the approximation that is nearest to a known eigenvalue into that fraction. */
void eigen_settle(Eigenvalue *eigenvalues, size_t count, const fmpq_t known);
