/* A chain's edges, listed by where they lead. */
#pragma once

#include "chain/chain.h"

/* The edges into state j are first[j] <= a < first[j + 1]. */
typedef struct {
    size_t *first;
    State *source;
    double *probability;
} Inflows;

Inflows inflows_find(const Chain *chain);
void inflows_clear(Inflows *inflows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inflows, inflows_clear)
