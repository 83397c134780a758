/* An estimator's probabilities once more, in exact arithmetic. */
#pragma once

#include "base/values.h"
#include "text/score.h"

/* The probability of each choice after the context. Weights that are not whole numbers, or that
 * meet Kneser-Ney, leave no fractions; nor does a long list under ARITHMETIC_AUTO. The caller frees
 * them. */
Values *fractions_of_choices(const Estimator *estimator, Context context, const Choice *choices,
                             size_t count, Arithmetic arithmetic);

/* The probability of all the sequences, an array of SequenceScore, as one fraction. NULL if the
 * model has no fractions. The caller frees it. */
Values *fraction_of_sequences(const Estimator *estimator, const GArray *sequences);
