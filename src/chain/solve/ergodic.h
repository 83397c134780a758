/* The fundamental matrix of a chain with one closed class. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* Z = (I - A + 1π)^-1, over all states in their own order. Transient states and periods are
 * allowed. An entry that is too near 0 for any affordable method to give its digits is NAN, after a
 * notice. Fails with several closed classes, or past the dense size limit. The caller frees it. */
Matrix *ergodic_fundamental(const Chain *chain, Arithmetic arithmetic, Progress *progress,
                            GError **error);
