/* The Metropolis chain over keys of any kind: propose a small change, and keep the new key or go
 * back. It runs at one temperature, or as a ladder of chains at several, whose neighbours offer to
 * trade keys (parallel tempering). The textbook chain is one rung at temperature 1, on pairs. */
#pragma once

#include "cipher/scorer.h"

#define LADDER_RUNGS 4

/* In place of a temperature: the ladder that suits the message. */
#define TEMPERATURE_LADDER 0.0

/* The lowest rung makes this many proposals alone, so that they can be followed one by one. */
#define LADDER_OPENING 100

typedef enum {
    RULE_METROPOLIS, /* a worse key is kept with chance (P(f*) / P(f))^(1 / temperature) */
    RULE_GREEDY,     /* never */
    RULE_FAIR_COIN,  /* half of the time */
} Rule;

typedef struct {
    GeneralKey key;
    double score; /* ln P(f) */
    double temperature;
    guint64 proposals, accepted;
} Rung;

/* How the lowest rung came by its key. */
typedef struct {
    guint64 at; /* the proposal, or 0 if it has not moved */
    bool by_trade;
    GeneralKey from;
    double before;
} KeyArrival;

/* Plain data: a copy replays the same steps. */
typedef struct {
    Rung rung[LADDER_RUNGS]; /* the coldest first */
    guint rungs;
    Rule rule;
    guint64 proposals, trades; /* of all the rungs */
    KeyArrival arrival;
    GeneralKey best_key;
    double best_score;
    guint64 best_at; /* the proposal that reached the best score */
    Random random;
} Sampler;

/* Each rung starts from its own shuffle of `key`, which gives the kind, its period and the locks.
 * Only the Metropolis rule has a ladder. */
Sampler sampler_start(const Scorer *scorer, const GeneralKey *key, Rule rule, double temperature,
                      Random random);

/* Goes on under another rule. Call sampler_rescore() next. */
void sampler_set_rule(Sampler *sampler, const Scorer *scorer, Rule rule, double temperature);

/* Scores the rungs' keys anew and forgets their past, after a change by hand. */
void sampler_rescore(Sampler *sampler, const Scorer *scorer);

typedef enum {
    VERDICT_BETTER,     /* accepted: the score does not fall */
    VERDICT_LUCKY,      /* accepted: it falls, but the draw was below the chance */
    VERDICT_WORSE,      /* rejected */
    VERDICT_IMPOSSIBLE, /* rejected: P(f*) is 0 */
    VERDICT_NO_MOVE,    /* the key came back unchanged, as when the locks leave nothing to swap */
} Verdict;

/* Why one proposal was accepted or rejected. */
typedef struct {
    Verdict verdict;
    guint rung;
    GeneralKey from, to;
    double before, after; /* ln P(f) and ln P(f*) */
    double chance, draw;
} Proposal;

/* One proposal, on the rung whose turn it is. */
Proposal sampler_step(Sampler *sampler, const Scorer *scorer);

/* The same as that many steps, but fast. */
void sampler_run(Sampler *sampler, const Scorer *scorer, guint64 proposals);
