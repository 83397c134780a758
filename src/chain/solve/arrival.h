/* How the chance of having reached a set grows with time. The sets are as in hitting.h. Results are
 * fractions while those stay short. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* A row for each time asked about, and a column for each start. */
typedef struct {
    Matrix *arrived; /* by that time */
    Matrix *at;      /* for the first time exactly then */
} Arrival;

/* One row, for any time. Fails with ERROR_LIMIT where no method can get there. */
Arrival *arrival_find(const Chain *chain, const bool *target, const bool *avoid, guint64 time,
                      Arithmetic arithmetic, Progress *progress, GError **error);

/* A row for each time from 0 to `time`. Fails with ERROR_LIMIT past MAX_HITTING_CELLS. */
Arrival *arrival_table(const Chain *chain, const bool *target, const bool *avoid, guint64 time,
                       Arithmetic arithmetic, Progress *progress, GError **error);

void arrival_free(Arrival *arrival);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arrival, arrival_free)
