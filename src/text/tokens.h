/* Cuts text into words or letters. The punctuation between words is no token: output takes it from
 * the source, along with the word that follows. */
#pragma once

#include "text/settings.h"
#include "text/span.h"

/* A longer run of letters is cut into several words. */
#define TOKEN_MAX_BYTES 255

/* Finds the first token in *rest and moves *rest past it. False if there is none. */
bool token_next(Span *rest, Unit unit, Span *token);

/* What a token is counted as: lower case, composed accents, one kind of apostrophe and space. */
typedef struct {
    size_t length;
    char text[4 * TOKEN_MAX_BYTES];
} TokenKey;

void token_key(Span token, TokenKey *key);

/* Whether the character's script leaves no spaces between words. Each is then a word. */
bool character_is_unspaced(gunichar character);

/* Copies a text without a terminal's colour codes, which would become part of the next word, and
 * returns the copy's size. No NUL is added. */
size_t text_copy_plain(char *to, Span text);
