/* Tokens are small numbers; a vocabulary gives each distinct string one. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Token;

enum {
    TOKEN_START,   /* opens every sequence */
    TOKEN_END,     /* closes a sequence, where its end is to be counted */
    TOKEN_UNKNOWN, /* stands for every string that the vocabulary lacks */
    TOKEN_FIRST,   /* strings are numbered from here, in order of first appearance */
};

typedef struct Vocabulary Vocabulary;

Vocabulary *vocabulary_new(void);
void vocabulary_free(Vocabulary *vocabulary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vocabulary, vocabulary_free)

/* The token of these bytes (no NUL among them), which are added if they are new. */
Token vocabulary_add(Vocabulary *vocabulary, const char *text, size_t length);

/* Their token, or TOKEN_UNKNOWN. */
Token vocabulary_find(const Vocabulary *vocabulary, const char *text, size_t length);

/* One more than the highest token. */
Token vocabulary_limit(const Vocabulary *vocabulary);

/* A token's string, which the vocabulary owns. The reserved ones are <s>, </s> and <unk>. */
const char *vocabulary_text(const Vocabulary *vocabulary, Token token);
