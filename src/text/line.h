/* A sequence being written: a typed beginning, then tokens that were drawn. */
#pragma once

#include "base/random.h"
#include "text/estimator.h"

typedef struct {
    GramId gram;         /* its estimator_gram() */
    Context after;       /* what the model remembers once it is written */
    uint32_t occurrence; /* which of the gram's it is spelled after */
} LineStep;

typedef struct {
    const Estimator *estimator;
    char *typed;
    size_t typed_length; /* how many of the tokens were typed */
    Span typed_sequence; /* where those stand: in the last sentence of `typed` */
    size_t length, capacity;
    Token *tokens;
    LineStep *steps;
} Line;

/* `typed` must be UTF-8, and may be empty. The estimator must outlive the line. */
Line *line_new(const Estimator *estimator, const char *typed);
Line *line_copy(const Line *line);
void line_free(Line *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Line, line_free)

/* The context in which the token numbered `index` comes; line->length gives that of the next. */
Context line_context(const Line *line, size_t index);

/* Adds the last token of `gram`, written as in one of the gram's occurrences. To take tokens back,
 * lower line->length. */
void line_append(Line *line, GramId gram, Random *random);

bool line_is_ended(const Line *line);

/* How a typed token is written. */
Span line_typed_token(const Line *line, size_t index);

/* Names the typed tokens that the source never has. */
void line_notice_unknown(const Line *line, Progress *progress);

/* Whether `token` would complete a run of more than `limit` tokens that stands in the source. */
bool line_would_copy(Line *line, Token token, size_t limit);

/* Where the source has a sequence of just the first `length` tokens, or POSITION_NONE. */
uint32_t line_find_whole(const Line *line, size_t length);

/* Appends the line, cased and punctuated like the source. Unless it is NULL, `ends` gets the length
 * of `out` after each token. Quotes are left as they come: see balance_quotes(). */
void line_write(const Line *line, GString *out, size_t *ends);
