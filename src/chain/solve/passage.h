/* The mean time from every state to every other. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* From a row's state to a column's: 0 on the diagonal, infinite where it may never be reached, and
 * capped past 1e300 with a notice. Fails past the dense size limit. The caller frees it. */
Matrix *passage_times(const Chain *chain, Arithmetic arithmetic, Progress *progress,
                      GError **error);
