/* A set of states that the chain is sure to leave, and the equations that every question comes to.
 * With Q the chain's steps within the set, M = (1 + decay)·I - Q; a solver finds x from M·x = b
 * (BACKWARD) or x·M = b (FORWARD), for b >= 0. Its vectors have an entry for every state of the
 * chain: those inside hold b before and x after, and the others are left alone.
 *
 * In doubles a diagonal entry of M is never found by subtraction. It is the sum of the chances of
 * going elsewhere, and self-loops are ignored. */
#pragma once

#include "chain/solve/linear/vector.h"

typedef struct {
    Problem problem;
    const bool *inside; /* for each state */
    double decay;       /* a further rate of leaving, from every state */

    State size;
    State *states; /* those inside; at first rising */
    State *index;  /* for each state its place in `states`, or NO_STATE */
    size_t edges;  /* from the states inside */
} Region;

Region *region_new(const Problem *problem, const bool *inside, double decay);
void region_free(Region *region);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, region_free)

/* Reorders the states so that neighbours are close, and each is followed by the one that it mostly
 * moves to, if any. */
void region_follow_paths(Region *region);
