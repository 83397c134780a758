/* Renamings of the states that leave a chain as it is. What holds from one start then holds from
 * each that it can be renamed to. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* States, rising, to one of which every state can be renamed. Each renaming is checked on every
 * edge, by `fractions` unless that is NULL. The search ends once cancelled or after following about
 * `budget` edges, so some of the states may still be alike. The caller frees the array of State. */
GArray *symmetry_representatives(const Chain *chain, const fmpq *fractions, double budget,
                                 const Progress *progress);
