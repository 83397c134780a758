/* Marks a worked solution as a teacher would, from its text and the right answers. */
#pragma once

#include "base/values.h"
#include "working/working.h"

typedef struct Marking Marking;

Marking *marking_new(void);
void marking_free(Marking *marking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marking, marking_free)

/* Gives a symbol, such as "h(rain)", its right value. */
void marking_know(Marking *marking, const fmpq *value, const char *symbol, ...) G_GNUC_PRINTF(3, 4);

/* The next column of the answer's table, with a row for each state. It must outlive the marking. */
void marking_expect_column(Marking *marking, const Values *values);

/* A matrix that must be shown under this name. It must outlive the marking. */
void marking_expect_matrix(Marking *marking, const char *name, const Matrix *matrix);

/* Asserts that the sides of each equation are equal, that each step of Gauss-Jordan does what it
 * says, and that the answers are as expected. */
void marking_check(Marking *marking, const Working *working);
