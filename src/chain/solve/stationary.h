/* The stationary distributions: one for each closed class. All others are mixtures of them.
 *
 * Throughout chain/solve/ a result is in fractions, or in doubles that are right to 8 digits in
 * every entry, or there is an error. A probability below 1e-300 becomes 0, with a notice. */
#pragma once

#include "base/progress.h"
#include "chain/classes.h"
#include "chain/solve/linear/vector.h"

typedef struct {
    Classes *classes;

    /* Each state's share of the time within its own closed class, and 0 for a transient state. With
     * one closed class this is the stationary distribution. */
    Values *share;
    Wide *wide_share; /* the same, however tiny: take ratios of shares from here */
} Stationary;

Stationary *stationary_find(const Chain *chain, Arithmetic arithmetic, Progress *progress,
                            GError **error);
void stationary_free(Stationary *stationary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stationary, stationary_free)

/* The distribution, over all states, that lives on one closed class. The caller frees it. */
Values *stationary_vector(const Stationary *stationary, State closed_index);

/* The state of a closed class with the largest share. */
State stationary_likeliest(const Stationary *stationary, const StateClass *class);

/* A view of the shares to compute with. `exact` needs them to have fractions. */
Vector stationary_shares(const Stationary *stationary, bool exact);

/* The mean time to come back to each state: infinite for a transient one, and capped as by
 * vector_to_capped(). */
Values *stationary_return_times(const Chain *chain, const Stationary *stationary,
                                Progress *progress);
