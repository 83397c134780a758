/* Beam search over partial keys. Symbols get their letters one at a time, and after each only the
 * partial keys that the letter model likes best go on. Nothing in it is random. */
#pragma once

#include "cipher/search/puzzle.h"

typedef struct {
    CipherKey key;
    Cost letters; /* its score_letters() on the sample */
} Candidate;

typedef struct {
    guint width; /* the partial keys that go on from each step */
    guint keep;  /* the whole keys that come out */

    guint threads;
} BeamShape;

/* The best Candidates that keep the locks of `start`, in no order; NULL once cancelled. Adds the
 * keys that it scored to *evaluations. The caller unrefs the array. */
GArray *beam_search(const Puzzle *puzzle, const CipherKey *start, BeamShape shape,
                    const Progress *progress, guint64 *evaluations);
