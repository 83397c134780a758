/* Counts of words, of pairs of words and of triples of their classes: all that is shipped of a
 * language, and what every table is made from. They run across punctuation, because many ciphers
 * leave it out. */
#pragma once

#include "base/progress.h"
#include "cipher/pairs.h"

#define WORD_MAX_LETTERS 40

/* An index into the words, which are in alphabetical order. */
typedef guint32 WordId;
#define NO_WORD G_MAXUINT32
#define MAX_KNOWN_WORDS (1U << 24) /* more than the largest corpus has */

/* Words of one class keep the same company. */
typedef guint16 WordClass;
#define RARE_CLASS 0 /* also that of unknown words */
#define MAX_CLASSES 1024U

#define MAX_SENTENCES (1U << 27) /* more than the largest corpus has */

/* There are a million of these in the tables, so they have no padding. */
typedef struct __attribute__((packed, aligned(4))) {
    guint32 spelling;    /* where its letters begin; they end where the next word's begin */
    guint32 first_pair;  /* likewise, for the pairs that it opens */
    guint32 count;       /* in running text */
    guint32 starts : 27; /* of those, how many open a sentence */
    guint32 stops : 27;  /* and how many close one */
    WordClass class : 10;
    guint32 listed; /* its frequency in a word list, per billion; 0 if it is not there */
} KnownWord;

typedef struct {
    guint32 pair; /* the first class times the number of classes, plus the second */
    WordClass third;
    guint32 count;
} Triple;

typedef struct {
    Alphabet alphabet;
    guint32 word_count;
    const KnownWord *words; /* with one more, which ends the last */
    const guint8 *letters;
    const WordId *followers;    /* the second word of each pair, ascending for each first word */
    const guint32 *pair_counts; /* NULL in a language's tables: see tables_pair_counts() */
    guint32 class_count;
    guint32 triple_count;  /* 0 in a language's tables, which keep only their costs */
    const Triple *triples; /* ascending */
} WordCounts;

void word_counts_free(WordCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordCounts, word_counts_free)

static inline const guint8 *word_letters(const WordCounts *counts, WordId word)
{
    return counts->letters + counts->words[word].spelling;
}

static inline guint word_length(const WordCounts *counts, WordId word)
{
    return counts->words[word + 1].spelling - counts->words[word].spelling;
}

static inline guint32 word_counts_pairs(const WordCounts *counts)
{
    return counts->words[counts->word_count].first_pair;
}

/* How much of a count the models believe; the rest is for what was never seen. */
static inline double discounted(guint32 count)
{
    return count - (count == 1 ? 0.75 : count == 2 ? 1.15 : 1.45);
}

/* Appends a word as UTF-8, in lower case and without apostrophes. */
void word_append(GString *out, const WordCounts *counts, WordId word);

/* The letter pairs of the text that was counted. */
void word_counts_letter_pairs(const WordCounts *counts, Spacing spacing, PairCounts *pairs);

/* Counts being written, a word at a time in alphabetical order, each followed by its pairs. */
typedef struct {
    GArray *words, *letters, *followers, *pair_counts;
} CountsWriter;

CountsWriter counts_writer_new(void);

/* Takes the word's counts and class from `word`, and sets its other fields itself. */
void counts_writer_add_word(CountsWriter *writer, const guint8 *letters, guint length,
                            KnownWord word);
void counts_writer_add_pair(CountsWriter *writer, WordId follower, guint32 count);

/* Uses up the writer. The counts have one class and no triples until the caller sets those. */
WordCounts *counts_writer_finish(CountsWriter *writer, const Alphabet *alphabet);
