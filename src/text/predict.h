/* The likeliest next tokens. */
#pragma once

#include "text/line.h"

/* The `top` likeliest tokens after the context, as an array of Choice that the caller unrefs; ties
 * go to the one that the source has first. With `top` 0 it holds all that are possible, and so the
 * unknown word too. With a `prefix` it holds only the tokens that begin so, in any case; if
 * the context has none, it is shortened until it has. */
GArray *predict_next(const Estimator *estimator, Context *context, const char *prefix, size_t top);

/* How the token is usually written after the context. Valid while the model is. */
Span predict_spelling(const Estimator *estimator, Context context, Token token);

/* The half-typed word at the end of `typed`, which is empty after a space, punctuation or
 * a character that is a word by itself. */
const char *predict_unfinished(const char *typed);

/* The `top` likeliest of an array of Choice, ranked, and never the unknown word. The caller unrefs
 * them. */
GArray *choices_best(const GArray *choices, size_t top);

/* Raises each probability to the power 1 / temperature, and scales them to sum to 1. */
void choices_temper(GArray *choices, double temperature);

/* The index of the choice whose slice of [0, 1) holds `point`. Some probability must be above 0. */
size_t choices_pick(const GArray *choices, double point);
