/* Iteration for regions with parts that hold the chain for ages. One much-visited state of each
 * such part is made a hub. Between hubs the chain moves quickly, which suits iteration; watched
 * only at the hubs it is a small chain, which elimination solves however weak its links. */
#pragma once

#include "chain/solve/linear/region.h"

#define MAX_HUBS 100

typedef struct Hubs Hubs;

/* The region must outlive it. Fails with ERROR_UNSOLVED where iteration does not suit. */
Hubs *hubs_new(const Region *region, GError **error);
void hubs_free(Hubs *hubs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hubs, hubs_free)

/* Fails likewise, leaving x alone. */
bool hubs_solve(Hubs *hubs, Direction direction, Vector *x, GError **error);
