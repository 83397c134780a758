/* Large chains whose stationary distribution is known. Any sum of flows round cycles enters each
 * state as fast as it leaves, so the chain that follows the flow spends its time in proportion to
 * what passes through each state. Such a chain is not reversible. */
#pragma once

#include "base/random.h"
#include "chain/chain.h"
#include "chain/solve/wide.h"

typedef struct {
    State size;
    GArray *edges;
    Wide *through; /* each state */
} Flows;

Flows *flows_new(State size);
void flows_free(Flows *flows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flows, flows_free)

/* One edge alone, for a chain of any shape; its stationary distribution is then not known. */
void flows_add_edge(Flows *flows, State from, State to, Wide amount);

void flows_add_cycle(Flows *flows, const State *states, size_t count, Wide amount);

/* Mixes the states first <= s < first + count well, with a ring and random triangles. */
void flows_add_mixed(Flows *flows, State first, State count, Wide amount, Random *random);

/* Its numbers count as rounded, so it is solved in doubles. */
Chain *flows_chain(const Flows *flows);

/* Asserts that `shares` is the stationary distribution, however tiny its entries. */
void flows_check_shares(const Flows *flows, const Wide *shares);
