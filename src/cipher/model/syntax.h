/* What the classes of two words say about the next word's class. It corrects the model of word
 * pairs, which sees one word back and knows nothing about a pair that it never met. */
#pragma once

#include "cipher/model/cost.h"
#include "cipher/model/counts.h"

typedef struct {
    guint32 first_third; /* they end where the next pair's begin */
    gint16 novel;        /* the correction to a pair of words that was never seen */
    gint16 other_third;  /* and to a third class that was not seen after these two */
} ClassPair;

typedef struct {
    WordClass class;
    gint16 correction;
} Third;

typedef struct {
    guint32 class_count;
    const ClassPair *pairs; /* a row for the first class, and one more at the end */
    const Third *thirds;    /* ascending for each pair */
} Syntax;

/* The caller frees the two arrays. */
Syntax syntax_build(const WordCounts *counts);

static inline const ClassPair *syntax_pair(const Syntax *syntax, WordClass first, WordClass second)
{
    return &syntax->pairs[(size_t)first * syntax->class_count + second];
}

/* What the first class adds to the cost of the third after the second. */
Cost syntax_correction(const Syntax *syntax, WordClass first, WordClass second, WordClass third);
