/* The search of one puzzle, in rounds of growing effort. */
#pragma once

#include "cipher/search/shortlist.h"

typedef struct {
    Puzzle *puzzle;
    GArray *starts; /* CipherKeys: the ways to place the known phrases */
    Shortlist shortlist;
    guint rounds; /* that are done */
    guint steady; /* how many of the latest found nothing better */
} Attempt;

/* Takes the puzzle and the starts. */
Attempt *attempt_new(Puzzle *puzzle, GArray *starts, guint threads);
void attempt_free(Attempt *attempt);

/* Whether a wider round is left that the message's length makes worth its time. */
bool attempt_can_widen(const Attempt *attempt);

/* Runs the next round, after which there is a reading. False once cancelled. */
bool attempt_widen(Attempt *attempt, const Progress *progress);

/* By how much a reading explains the message better than noise does, after paying for the guess
 * and the key. This compares readings across languages and layouts. */
Cost attempt_gain(const Attempt *attempt, guint rank);

/* The best reading's gain, without what it owes to repeats. */
Cost attempt_evidence(const Attempt *attempt);

/* How well a key reads a puzzle's sample, which then costs `text`: 1 is like the language's own
 * text, and 0 like its letters shuffled. */
double reading_fluency(const Puzzle *puzzle, const CipherKey *key, Cost text);

/* The same for the best reading. */
double attempt_fluency(const Attempt *attempt);

/* Whether the best reading is so good that a wider round is unlikely to better it. */
bool attempt_is_settled(const Attempt *attempt);

/* Whether it is so good that the language is beyond doubt. */
bool attempt_is_clear(const Attempt *attempt);

/* Whether the best reading looks as much like the other attempt's language as like its own, as
 * French does that was read as English. */
bool attempt_is_rivalled(const Attempt *attempt, const Attempt *other);
