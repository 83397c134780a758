/* Where the chain is after t steps. Results are fractions while those stay short, and else doubles
 * that are right to 8 digits in every entry, for any t. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

#define STEP_MAX_TIME G_GUINT64_CONSTANT(1000000000000000000)

/* start · A^time. Fails with ERROR_LIMIT where no method can get there. The caller frees it. */
Values *step_distribution(const Chain *chain, const Values *start, guint64 time,
                          Arithmetic arithmetic, Progress *progress, GError **error);

/* A^time, dense. The caller frees it. */
Matrix *step_matrix(const Chain *chain, guint64 time, Arithmetic arithmetic, Progress *progress,
                    GError **error);

/* What one step costs, in about nanoseconds. */
double step_work(const Chain *chain);

/* Whether step_distribution() is sure to get so far without the matrix routines of BLAS or
 * LAPACK, which only one thread may call. */
bool step_is_plain(const Chain *chain, guint64 time);

/* One step in plain doubles: next = now · A. */
void step_forward(const Chain *chain, const double *now, double *restrict next);
