/* From the readings that the search found to an answer, and how far to trust it. */
#pragma once

#include "cipher/search/attempt.h"
#include "cipher/search/search.h"

/* The models are surer than they have a right to be, so their costs are divided by this. */
#define VERDICT_TEMPERATURE 1.2

#define RIVAL_CHANCE 0.02 /* the least, as a share of the best reading's */
#define RIVAL_MAX_LENGTH 20000

#define CONFIDENT_CHANCE 0.97
#define CONFIDENT_FLUENCY 0.62

/* The best reading of an attempt as it stands. */
Decipherment *verdict_so_far(const Attempt *attempt, const char *const *known);

/* The answer from `best`, weighed against the other Attempts. */
Decipherment *verdict_final(const Attempt *best, const GPtrArray *attempts,
                            const char *const *known);
