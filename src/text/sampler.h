/* Draws the next token without listing every choice. */
#pragma once

#include "base/random.h"
#include "text/estimator.h"

typedef struct TokenSampler TokenSampler;

/* A temperature below 1 favours likely tokens, and 0 takes the likeliest. The estimator must
 * outlive the sampler. Only memory can fail. */
TokenSampler *sampler_new(const Estimator *estimator, double temperature, GError **error);
void sampler_free(TokenSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TokenSampler, sampler_free)

/* The estimator_gram() of a drawn token, which is never the unknown word. */
GramId sampler_draw(TokenSampler *sampler, Context context, Random *random);
