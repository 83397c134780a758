/* Draws the next token without listing every choice. */
#pragma once

#include "base/random.h"
#include "text/estimator.h"

typedef struct Sampler Sampler;

/* A temperature below 1 favours likely tokens, and 0 takes the likeliest. The estimator must
 * outlive the sampler. Only memory can fail. */
Sampler *sampler_new(const Estimator *estimator, double temperature, GError **error);
void sampler_free(Sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)

/* The estimator_gram() of a drawn token, which is never the unknown word. */
GramId sampler_draw(Sampler *sampler, Context context, Random *random);
