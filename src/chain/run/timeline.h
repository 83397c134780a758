/* The distributions at all times up to some last one, as in the table of a cohort. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

#define TIMELINE_MAX_STEPS 1000000u

/* Row t, from 0 to `steps`, is start · A^t. Fails with ERROR_LIMIT past TIMELINE_MAX_STEPS,
 * DENSE_MAX_CELLS or STEPPER_MAX_WORK. The caller frees it. */
Matrix *timeline_find(const Chain *chain, const Values *start, guint64 steps, Arithmetic arithmetic,
                      Progress *progress, GError **error);

/* Turns shares into the expected head counts of so many people. */
void timeline_count_heads(Values *shares, guint64 people);
