/* What the last word at the prompt may become: a command, a choice, a file, an example or a state.
 */
#pragma once

#include "tui/app.h"

typedef struct {
    char *before; /* the line up to that word */
    char *start;  /* the word so far */
    GPtrArray *words;
} Completion;

Completion *completion_new(App *app, const char *line);
void completion_free(Completion *completion);

/* The line with as much typed as all the words share, or NULL if that is no more than it has. The
 * caller frees it. */
char *completion_shared_line(const Completion *completion);
