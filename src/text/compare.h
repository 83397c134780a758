/* Which order and smoothing predict best on text that the model has not seen. */
#pragma once

#include "text/score.h"

#define COMPARE_HELD_BACK 10 /* one sequence in so many */

typedef struct {
    unsigned orders;  /* those from 0 up to one below this are filled in */
    size_t sequences; /* how many were scored */
    Score scores[NGRAMS_MAX_ORDER + 1][SMOOTHING_COUNT];
    unsigned best_order; /* by the perplexity of known tokens; a higher order must gain 1 % */
    Smoothing best_smoothing;
} Comparison;

/* Compares orders 0 to settings->order on `text`, or if that is NULL on every tenth sequence of the
 * model's source, with counts from the others. */
bool compare_orders(Comparison *comparison, TextModel *model, const TextSettings *settings,
                    const Span *text, Progress *progress, GError **error);

/* The highest order worth comparing unless another is asked for. */
unsigned compare_usual_order(Unit unit);
