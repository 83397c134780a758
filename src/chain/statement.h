/* A line of the .chain language, split into words. */
#pragma once

#include "chain/edit.h"

#include <string.h>

#define MAX_WORDS 7

typedef struct {
    const char *text;
    size_t length;
    bool quoted;
} Word;

typedef struct {
    Draft *draft;
    EditOrigin origin;
    Word word[MAX_WORDS];
    size_t count;
    const char *end; /* of the last word */
    char *unquoted;  /* where the quoted words lie, if there are any */
} Statement;

void statement_clear(Statement *statement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Statement, statement_clear)

/* Finds the words up to a # comment. A title is one word, to the end of the line. */
bool statement_split(Statement *statement, const char *line, const char *end, GError **error);

bool statement_has_arrow_at(const Statement *statement, size_t index);

/* Whether it is that keyword, in any case. */
static inline bool word_is(const Word *word, const char *text)
{
    return !word->quoted && word->length == strlen(text) &&
           g_ascii_strncasecmp(word->text, text, word->length) == 0;
}
