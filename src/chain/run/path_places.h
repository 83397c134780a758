/* A path as it is typed. */
#pragma once

#include "chain/chain.h"

/* Reads names parted by blanks, commas, semicolons, > or arrows. Each ? is any state, which gives
 * NO_STATE, unless a state has that name. What stands in quotes is one name. The caller frees the
 * array of State, which is not empty. */
GArray *path_read_places(const Chain *chain, const char *text, GError **error);
