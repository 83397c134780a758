/* Matrices of fractions, and their products written out. The caller frees each matrix. */
#pragma once

#include "working/solve/worksheet.h"

static inline fmpq *fraction_at(const Matrix *matrix, size_t row, size_t column)
{
    return matrix->cells->exact + row * matrix->columns + column;
}

/* The transition probabilities from some states to others. */
Matrix *product_block(const Worksheet *worksheet, const State *from, size_t rows, const State *to,
                      size_t columns);

/* The entries of some states, as one row. */
Matrix *product_row(const Values *values, const State *states, size_t count);

Matrix *product_of(const Matrix *left, const Matrix *right);

/* Writes how one entry of left·right, which is called `name`, comes about. */
void product_write_entry(Worksheet *worksheet, const char *name, const Matrix *left,
                         const Matrix *right, size_t row, size_t column, NumeralStyle style);

/* Writes that a row of chances sums to 1. */
void product_write_total(Worksheet *worksheet, const Matrix *matrix, size_t row,
                         NumeralStyle style);
