/* Counts the words and word pairs of one or more texts. */
#pragma once

#include "cipher/model/counts.h"

typedef struct Tally Tally;

Tally *tally_new(const Alphabet *alphabet);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* Counts a UTF-8 text. A weight below 1 keeps a large text of one kind from drowning the rest. */
bool tally_add_text(Tally *tally, const char *text, double weight, Progress *progress,
                    GError **error);

/* Records a word list's frequency for a UTF-8 word, unless it is not one word of the alphabet. */
void tally_add_listed(Tally *tally, const char *word, guint32 per_billion);

/* The weighted counts, rounded, with the words in `class_count` classes; more than one is slow. The
 * tally can only be freed afterwards. */
WordCounts *tally_finish(Tally *tally, guint class_count);
