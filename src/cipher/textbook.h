/* The textbook chain over keys: swap what two symbols mean, and keep the new key or go back. */
#pragma once

#include "cipher/pairs.h"

typedef enum {
    RULE_METROPOLIS, /* a worse key is kept with chance (P(f*) / P(f))^(1 / temperature) */
    RULE_GREEDY,     /* never */
    RULE_FAIR_COIN,  /* half of the time */
} Rule;

/* A message's own pairs beside a matrix: all that scoring needs, whatever the message's length. */
typedef struct Scorer Scorer;

/* The message must fit the matrix's alphabet and share its spacing. Neither is kept. */
Scorer *scorer_new(const Message *message, const PairMatrix *matrix);
void scorer_free(Scorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorer, scorer_free)

/* Plain data: a copy replays the same steps. */
typedef struct {
    CipherKey key, best_key;
    double score, best_score; /* ln P(f) */
    guint64 proposals, accepted;
    guint64 best_at; /* the proposal that reached the best score */
    Rule rule;
    double temperature;
    Random random;
} Textbook;

/* A Metropolis chain at temperature 1 that stands at `key`. Locked symbols never move. */
Textbook textbook_start(const Scorer *scorer, const CipherKey *key, Random random);

/* Scores the chain's key anew and makes it the best, after a change of key or scorer. */
void textbook_rescore(Textbook *chain, const Scorer *scorer);

typedef enum {
    VERDICT_BETTER,     /* accepted: the score does not fall */
    VERDICT_LUCKY,      /* accepted: it falls, but the draw was below the chance */
    VERDICT_WORSE,      /* rejected */
    VERDICT_IMPOSSIBLE, /* rejected: P(f*) is 0 */
    VERDICT_NO_MOVE,    /* the locks leave nothing to swap */
} Verdict;

/* Why one proposal was accepted or rejected. */
typedef struct {
    Verdict verdict;
    CipherKey from;
    Swap swap;
    double before, after; /* ln P(f) and ln P(f*) */
    double chance, draw;
} Proposal;

Proposal textbook_step(Textbook *chain, const Scorer *scorer);

/* The same as that many steps, but fast. */
void textbook_run(Textbook *chain, const Scorer *scorer, guint64 proposals);
