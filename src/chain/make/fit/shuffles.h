/* A conditional test of independence: tables against random ones with the same totals, by their
 * likelihood ratio, which unlike Pearson's sum is not swamped by one rare coincidence. */
#pragma once

#include "base/progress.h"

typedef struct Shuffles Shuffles;

Shuffles *shuffles_new(void);
void shuffles_free(Shuffles *shuffles);

/* Adds a table, by its totals (doubles, which may be 0) and the sum of x_log_x() over its cells. */
void shuffles_add(Shuffles *shuffles, const GArray *rows, const GArray *columns, double likeness);

typedef struct {
    double p_value;
    double least_p_value; /* about the least that any tables with these totals could have got */
} ShuffleResult;

/* The draws have a fixed seed, and are fewer for large tables. It fails only when cancelled. */
bool shuffles_run(const Shuffles *shuffles, ShuffleResult *result, Progress *progress,
                  GError **error);
