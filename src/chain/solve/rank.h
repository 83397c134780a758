/* PageRank: where a surfer spends the time who follows a link with chance `damping`, and else, or
 * from a page without links, jumps to a page drawn at random. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

/* `links` may have empty rows, as from draft_build_links(). At damping 1 the result is the limit of
 * the ranks as the damping rises to 1. It is in fractions, or right to 8 digits in every entry.
 * Jumps, those from a page without links included, land in proportion to `landing`, a weight for
 * each page, or on all alike if that is NULL. The caller frees the result. */
Values *rank_pages(const Chain *links, const fmpq_t damping, const Values *landing,
                   Arithmetic arithmetic, Progress *progress, GError **error);

/* The `count` pages of highest rank, highest first; equals keep their order. The caller frees them.
 */
State *rank_best(const Values *rank, State count);
