/* From the readings that the search found to an answer, and how far to trust it. */
#pragma once

#include "cipher/search/attempt.h"
#include "cipher/search/search.h"

/* The best reading of an attempt as it stands. */
Decipherment *verdict_so_far(const Attempt *attempt, const char *const *known);

/* The answer from `best`, weighed against the other Attempts. */
Decipherment *verdict_final(const Attempt *best, const GPtrArray *attempts,
                            const char *const *known);
