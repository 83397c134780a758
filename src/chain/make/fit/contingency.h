/* Whether the next symbol depends on the row, in several tables of steps taken together. */
#pragma once

#include "base/progress.h"

#define SIGNIFICANCE 0.05

typedef struct {
    double statistic, freedom; /* Pearson's, summed over the tables */
    double p_value;
    bool shuffled;    /* the p-value is not the chi-square curve's, since some counts are thin */
    bool enough_data; /* for a p-value below SIGNIFICANCE to have been possible */
} ChiSquare;

typedef struct Contingency Contingency;

/* `pools` has the rare columns compared as one, and then among themselves. Rows that are stretches
 * of time need that: a row is long when its rare exits are few, which would pass for a difference.
 */
Contingency *contingency_new(bool pools);
void contingency_free(Contingency *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contingency, contingency_free)

/* Adds a cell to the open row. `last` is where in the data the last of its steps was taken. Each
 * table numbers its columns from 0. Empty cells, rows and columns count for nothing. */
void contingency_add(Contingency *tables, guint32 column, double count, guint32 last);
void contingency_end_row(Contingency *tables);
void contingency_end_table(Contingency *tables);

/* The same tables always give the same result. It fails only when cancelled. */
bool contingency_test(const Contingency *tables, ChiSquare *test, Progress *progress,
                      GError **error);
