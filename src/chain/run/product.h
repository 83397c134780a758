/* Products and powers of any tables of numbers, stochastic or not. */
#pragma once

#include "base/progress.h"
#include "base/values.h"

/* Fails, naming both shapes, unless they fit. The caller frees the result. */
Matrix *product_multiply(const Matrix *left, const Matrix *right, Arithmetic arithmetic,
                         Progress *progress, GError **error);

/* Fails unless the table is square. The caller frees the result. */
Matrix *product_power(const Matrix *base, guint64 exponent, Arithmetic arithmetic,
                      Progress *progress, GError **error);
