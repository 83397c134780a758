/* The letter model: the cost of a letter after the few before it, in one dense table of bytes. Any
 * of them may be a blank, a letter not yet known, so the table also prices a partial key. */
#pragma once

#include "cipher/model/cost.h"
#include "cipher/model/counts.h"

#define GRAM_MAX_ORDER 5

/* A gram's index has a digit for each place: 0 for the blank, and one more than any other letter.
 */
#define GRAM_BLANK 0

typedef struct {
    guint32 order; /* the places in a gram */
    guint32 radix;
    guint32 size;
    const guint8 *costs;
} Grams;

/* The table of the highest order that has at most `max_size` entries, for text with spaces or
 * without. The caller frees the costs. */
Grams grams_build(const WordCounts *counts, bool spaced, guint32 max_size);
