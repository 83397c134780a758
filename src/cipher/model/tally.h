/* Counts the words and word pairs of one or more texts. */
#pragma once

#include "cipher/model/counts.h"

typedef struct WordTally WordTally;

WordTally *tally_new(const Alphabet *alphabet);
void tally_free(WordTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordTally, tally_free)

/* Counts a UTF-8 text. A weight below 1 keeps a large text of one kind from drowning the rest. */
bool tally_add_text(WordTally *tally, const char *text, double weight, Progress *progress,
                    GError **error);

/* Records a word list's frequency for a UTF-8 word, unless it is not one word of the alphabet. */
void tally_add_listed(WordTally *tally, const char *word, guint32 per_billion);

/* The weighted counts, rounded, with the words in `class_count` classes; more than one is slow. The
 * tally can only be freed afterwards. */
WordCounts *tally_finish(WordTally *tally, guint class_count);
