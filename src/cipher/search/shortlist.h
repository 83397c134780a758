/* The whole keys of one puzzle that the word model has judged, and the polishing of the best. */
#pragma once

#include "cipher/search/beam.h"

typedef struct {
    CipherKey key;
    Cost letters;
    Cost text; /* the blend of letters and words */
    Cost cost; /* that and the cost of choosing the key */
    bool polished;
} Reading;

typedef struct {
    const Puzzle *puzzle;
    guint threads;
    GHashTable *seen;
    GStringChunk *names; /* of the keys that were seen */
    GArray *readings;    /* the best, best first */
    guint64 evaluations;
} Shortlist;

Shortlist shortlist_new(const Puzzle *puzzle, guint threads);
void shortlist_clear(Shortlist *shortlist);

static inline const Reading *shortlist_reading(const Shortlist *shortlist, guint rank)
{
    return &g_array_index(shortlist->readings, Reading, rank);
}

/* Judges the Candidates that are new. Each is a choice that costs `key_cost`. */
void shortlist_add(Shortlist *shortlist, const GArray *candidates, Cost key_cost);

/* Tries the swaps of the `depth` best readings, until none of those is left untried. */
void shortlist_polish(Shortlist *shortlist, guint depth);
