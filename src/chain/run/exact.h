/* Steps, products and powers in fractions, held as whole numbers over one denominator.
 *
 * Each fails with ERROR_LIMIT once it is plain that the fractions will outgrow the limit, which
 * under ARITHMETIC_AUTO is low enough that the attempt costs next to nothing. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

#define EXACT_MAX_DIGITS 300000         /* in one number */
#define EXACT_MAX_TOTAL_DIGITS 50000000 /* in one result */

Matrix *exact_multiply(const Matrix *left, const Matrix *right, Arithmetic arithmetic,
                       GError **error);

Matrix *exact_power(const Matrix *base, guint64 exponent, Arithmetic arithmetic, Progress *progress,
                    GError **error);

/* `fractions` has one for each edge. */
Values *exact_step(const Chain *chain, const fmpq *fractions, const Values *start, guint64 time,
                   Arithmetic arithmetic, Progress *progress, GError **error);

/* Whether work may go on whose fractions have come to `bits` after this share of its steps. In all
 * it keeps `count` numbers and takes so many multiplications. */
bool exact_check_growth(double bits, double share, double count, double multiplications,
                        Arithmetic arithmetic, GError **error);

/* Takes the error of a failed attempt. True if doubles may serve instead; else it becomes *error.
 */
bool exact_may_fall_back(GError *failure, Arithmetic arithmetic, GError **error);
