/* How likely a text is under a model. */
#pragma once

#include "text/estimator.h"

typedef struct {
    uint64_t tokens;     /* each END counts */
    uint64_t unknown;    /* of those */
    uint64_t impossible; /* known tokens with probability 0 */
    double log_known, log_unknown;
} Score;

/* Adds one sequence, given without START and END. */
void score_sequence(Score *score, const Estimator *estimator, const Token *tokens, size_t length);

typedef struct {
    Span text;
    size_t line; /* where it begins, from 1 */
    Score score;
} SequenceScore;

/* Splits the text as the model's own was split. Unless it is NULL, `sequences` gets a SequenceScore
 * for each. Fails if the text holds no token. */
bool score_text(Score *score, const Estimator *estimator, Span text, GArray *sequences,
                Progress *progress, GError **error);

double score_log_probability(const Score *score);
double score_perplexity(const Score *score);
double score_perplexity_known(const Score *score);

/* A log-probability by which models with different vocabularies can be ranked. A model that knows
 * few words gives "the unknown word" a high probability, so here it is shared out among all the
 * words that it could stand for. */
double score_comparable(const Score *score, Unit unit);
