/* Chains estimated from data. At order n a state is the last n symbols, such as "sun rain". */
#pragma once

#include "chain/draft.h"
#include "chain/make/fit/sequences.h"
#include "chain/make/fit/statistics.h"
#include "text/ngrams.h"

#define FIT_MAX_STATES 2000000u
#define FIT_MAX_EDGES 9000000u

typedef struct {
    State to;
    guint32 count;
} Tally;

typedef struct {
    Draft *draft; /* in exact fractions */

    /* What was seen after state i is tallies[row_start[i]] up to tallies[row_start[i + 1]]. */
    size_t *row_start;
    Tally *tallies;
    State never_left; /* how many states were made absorbing for want of data */
} Fit;

/* Maximum likelihood, or add-ε with an `epsilon` above 0, which makes a state of every run of
 * `order` symbols. A state that was never left becomes absorbing, with a notice. Declared
 * symbols are states even if they were never seen, but above order 1 only with an `epsilon`. */
Fit *fit_sequences(const Sequences *sequences, unsigned order, const fmpq *epsilon,
                   Progress *progress, GError **error);

/* Maximum likelihood at order 1. The states are those that the walk visits, in the chain's order:
 * match them with draft_lookup(). */
Fit *fit_walk(const Chain *chain, const State *walk, size_t length, Progress *progress,
              GError **error);

/* A text model without smoothing, for an `order` of at most the counts' own. TOKEN_END leads to the
 * absorbing state END. The opening of a line, while it is shorter than the order, is a state such
 * as "^ the". A name has `separator` between its tokens. */
Fit *fit_text_model(const Ngrams *ngrams, const Vocabulary *vocabulary, unsigned order,
                    const char *separator, Progress *progress, GError **error);

void fit_free(Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fit, fit_free)

/* How often the state was left. */
guint64 fit_row_total(const Fit *fit, State from);

/* The fitted chance of a step, as one entry. The caller frees it. */
Values *fit_chance(const Fit *fit, State from, State to);
