/* What a ciphertext looks like, as evidence for its layout. */
#pragma once

#include "cipher/recipe.h"

typedef struct {
    size_t letters, capitals, accented; /* the last are any outside ASCII */
    size_t foreign;        /* of those, the ones that neither Danish nor German adds to a to z */
    size_t inner_capitals; /* right after a small letter */
    size_t signs, digits;  /* neither letters nor punctuation; the digits among them */
    size_t inner_signs;    /* touching a letter */
    size_t punctuation, inner_punctuation, stops, inner_stops; /* inner: a word goes on after it */
    size_t spaces, line_breaks;
    bool has_trailing_space; /* at the end of a line */
    bool lines_are_cut;      /* at a fixed width, or each after a space */
} CharacterCensus;

CharacterCensus character_census(const char *source);

/* Whether the text is tokens between separators. If so, fills in the recipe's shape and separators,
 * which live in `strings`. */
bool find_tokens(const char *source, const CharacterCensus *census, GStringChunk *strings,
                 Recipe *recipe);

/* Whether the text is an even number of digits in groups of five, which hide two-digit numbers. */
bool is_regrouped(const char *source, const CharacterCensus *census);

/* The runs of symbols in a message whose spacing is kept. */
typedef struct {
    size_t count;
    double mean_length;
    size_t group_length; /* the length of nearly all but the last, or 0 */
} WordCensus;

WordCensus word_census(const Message *message);

/* The commonest symbol that recurs as the space does in running text, or NO_SYMBOL. */
int find_space_symbol(const Message *message);
