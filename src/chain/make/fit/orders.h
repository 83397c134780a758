/* Is it Markov? How much of the past helps to predict the data. */
#pragma once

#include "chain/make/fit/contingency.h"
#include "chain/make/fit/sequences.h"
#include "text/ngrams.h"

#define ORDERS_USUALLY_COMPARED 4
#define ORDERS_FEW_SYMBOLS 50 /* with fewer, the comparison means little */

typedef struct {
    /* The mean surprise, in bits, when each symbol in turn is held back and predicted from the
     * counts of all the others. Lower is better. */
    double bits;
    ChiSquare test; /* of the order below: does the oldest remembered symbol matter? */
} OrderScore;

typedef struct {
    unsigned highest;  /* the scores run from order 0 to this one */
    unsigned best;     /* the highest that the data supports */
    guint64 predicted; /* symbols: the same ones at every order */
    OrderScore scores[NGRAMS_MAX_ORDER + 1];
} Orders;

/* Whether any sequence has a step. */
static inline bool orders_can_compare(const Sequences *sequences)
{
    return sequences_symbol_count(sequences) > sequences->count;
}

/* Compares the orders up to the usual one or one above `fitted`, as far as the sequences are long
 * enough. */
bool orders_compare(const Sequences *sequences, unsigned fitted, Orders *orders, Progress *progress,
                    GError **error);

/* The same, but quicker: the tests that cannot change the best order are not made. */
bool orders_find_best(const Sequences *sequences, unsigned fitted, Orders *orders,
                      Progress *progress, GError **error);

/* The conclusion, as a sentence. The caller frees it. */
char *orders_verdict(const Orders *orders);
