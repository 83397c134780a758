/* A Gibbs sampler over homophonic keys. Each symbol in turn draws its letter anew, given all the
 * others, so one look at the grams around it prices every letter at once. */
#pragma once

#include "cipher/key.h"
#include "cipher/model/grams.h"
#include "cipher/search/passage.h"

typedef struct Sweeper Sweeper;

typedef enum {
    SWEEP_QUICK,   /* runs of four letters, from tables laid out for the purpose */
    SWEEP_CAREFUL, /* the model's longest runs */
} SweepDepth;

/* The passage and the grams must outlive it. */
Sweeper *sweeper_new(const Passage *passage, const Grams *grams, guint letters, SweepDepth depth);
void sweeper_free(Sweeper *sweeper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweeper, sweeper_free)

typedef struct {
    guint sweeps;
    double first, last; /* temperatures */
} Cooling;

/* Moves the key as the temperature falls, and then downhill. Returns its cost: that of the letters,
 * and of choosing among each letter's symbols. */
Cost sweeper_anneal(Sweeper *sweeper, CipherKey *key, Cooling cooling, Random *random);

/* Writes what each letter for the symbol would cost, up to a constant. */
void sweeper_price(Sweeper *sweeper, const CipherKey *key, guint symbol, Cost costs[ALPHABET_MAX]);
