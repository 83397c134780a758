/* The flows π(i) A(i,j) of a chain in equilibrium, in pairs that go opposite ways. */
#pragma once

#include "chain/solve/stationary.h"

typedef struct {
    State from, to;
    bool balanced; /* exactly for fractions, else to ten digits */
} FlowPair;

typedef struct {
    size_t count, unbalanced;
    FlowPair *pairs; /* each two different states of a closed class that an edge joins */
    Values *there, *back;
    double largest;
} Flows;

Flows *flows_find(const Chain *chain, const Stationary *stationary, GError **error);
void flows_free(Flows *flows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flows, flows_free)
