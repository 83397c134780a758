/* One way to split a ciphertext into symbols. layouts.c chooses recipes; recipe.c follows them. */
#pragma once

#include "cipher/message.h"

typedef enum {
    LINE_BREAK_KEPT,  /* the plaintext has one there */
    LINE_BREAK_WRAPS, /* it means nothing */
    LINE_BREAK_SPACE, /* it took the place of a space that was a symbol */
} LineBreak;

typedef enum {
    TOKEN_NUMBER,
    TOKEN_DIGIT_PAIR,
    TOKEN_GROUP, /* any characters but spaces, commas, slashes and bars */
} TokenShape;

typedef struct {
    SymbolKind kind;
    Spacing spacing;
    LineBreak line_break;

    const char *only_letters;   /* letters: if not NULL, any others were left as they are */
    bool keeps_blocks;          /* letters: long blocks of just two are left as they are */
    bool keeps_digits;          /* glyphs */
    bool punctuation_is_symbol; /* glyphs */
    bool space_is_symbol;       /* letters and glyphs */

    TokenShape shape;
    const char *between_symbols, *between_words; /* tokens; the second may be NULL */
} Recipe;

/* `source` is as Message.source. Fails if there are no symbols, or too many. */
Message *recipe_follow(const Recipe *recipe, const char *source, GError **error);

/* The start of the first token at or after `at`, and its end; both are the text's end if none. */
const char *token_find(TokenShape shape, const char *at, const char **end);

/* What sentences are punctuated with, as against other signs. */
bool is_punctuation(gunichar character);

/* Shorter names go first, so that numbers are in order. */
bool name_precedes(const char *a, const char *b);
