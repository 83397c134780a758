/* Parts of a region that hold the chain for ages. */
#pragma once

#include "chain/solve/linear/equations.h"

/* Both functions append one much-visited state of the chain from each trap that they find. `steps`
 * are the region's BACKWARD equations. */

/* The traps that show in the graph, as parts that only unlikely moves leave. Their entrances may be
 * appended too. */
void traps_find_walled(const Region *region, const Equations *steps, GArray *states);

/* A trap of any kind, such as a deep well, if the chain can need more than about 100 million moves
 * to leave the region. Fails with ERROR_UNSOLVED if that cannot be found out. */
bool traps_find_slow(const Region *region, const Equations *steps, GArray *states, GError **error);
