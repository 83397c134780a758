/* The Metropolis-Hastings kernel: proposals, each accepted just often enough that the chain visits
 * every state in proportion to its weight. */
#pragma once

#include "chain/draft.h"

/* K(i,j) = J(i,j) min(1, w(j)J(j,i) / (w(i)J(i,j))), with the rest of each row on the diagonal.
 * There is a weight of at least 0 for each state, and a state of weight 0 accepts every proposal.
 * K has fractions if the weights have and `arithmetic` gives J some. */
Draft *metropolis_kernel(const Chain *proposal, const Values *weights, Arithmetic arithmetic,
                         Progress *progress, GError **error);

#define METROPOLIS_MAX_PEAKS 100

/* Weights that fall off like a bell with the distance from the nearest state of a list. That is
 * measured between `places`, one for each state, or if they are NULL in moves from the peak. The
 * caller frees them. */
Values *metropolis_parse_peaks(const Chain *proposal, const Position *places, const char *text,
                               GError **error);

/* Reads "1,2,3", in the order of the states, or "a=1,b=2,c=3". Blanks or semicolons may stand for
 * the commas. */
Values *metropolis_parse_weights(const Chain *proposal, const char *text, GError **error);
