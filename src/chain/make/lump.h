/* Merging states. The result is a Markov chain, from every start, just when all the states of a
 * group have the same chance of entering each group. */
#pragma once

#include "chain/draft.h"

/* `groups` is NULL-terminated; each is "a,b" or "name=a,b". The other states stay as they are. If
 * the chain is not lumpable, the error names two states of a group and where they differ. */
Draft *lump_chain(const Chain *chain, const char *const *groups, Arithmetic arithmetic,
                  Progress *progress, GError **error);
