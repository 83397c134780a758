/* Is it Markov? How much of the past helps to predict the data. */
#pragma once

#include "chain/make/fit/sequences.h"
#include "chain/make/fit/statistics.h"
#include "text/ngrams.h"

#define ORDERS_USUALLY_COMPARED 4
#define ORDERS_FEW_SYMBOLS 50 /* with fewer, the comparison means little */

typedef struct {
    /* The mean surprise, in bits, when each symbol in turn is held back and predicted from the
     * counts of all the others. Lower is better. */
    double bits;
    double margin;  /* two standard errors of the difference from the lowest */
    ChiSquare test; /* of the order below: does the oldest remembered symbol matter? */
} OrderScore;

typedef struct {
    unsigned highest;  /* the scores run from order 0 to this one */
    unsigned best;     /* the lowest order that is within its margin of the fewest bits */
    guint64 predicted; /* symbols: the same ones at every order */
    OrderScore scores[NGRAMS_MAX_ORDER + 1];
} Orders;

/* Compares the orders up to the usual one or one above `fitted`, as far as the sequences are long
 * enough. */
bool orders_compare(const Sequences *sequences, unsigned fitted, Orders *orders, Progress *progress,
                    GError **error);

/* The conclusion, as a sentence. The caller frees it. */
char *orders_verdict(const Orders *orders);
