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
} Traffic;

Traffic *traffic_new(State size);
void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

/* One edge alone, for a chain of any shape; its stationary distribution is then not known. */
void traffic_add_edge(Traffic *traffic, State from, State to, Wide amount);

void traffic_add_cycle(Traffic *traffic, const State *states, size_t count, Wide amount);

/* Mixes the states first <= s < first + count well, with a ring and random triangles. */
void traffic_add_mixed(Traffic *traffic, State first, State count, Wide amount, Random *random);

/* Its numbers count as rounded, so it is solved in doubles. */
Chain *traffic_chain(const Traffic *traffic);

/* Asserts that `shares` is the stationary distribution, however tiny its entries. */
void traffic_check_shares(const Traffic *traffic, const Wide *shares);
