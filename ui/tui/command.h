/* One row of the command table, which drives the keys, the prompt, the hint line, the help and the
 * lessons. Each pane brings its rows; a row without names ends them. */
#pragma once

#include "base/error.h"

typedef enum {
    COMMAND_WRITES = 1 << 0, /* writes a file, so a lesson may not run it */
    COMMAND_SHARED = 1 << 1, /* a chain pane's command that also works in the other chain pane */
    COMPLETE_FILES = 1 << 2,
    COMPLETE_EXAMPLES = 1 << 3,
    COMPLETE_STATES = 1 << 4,
} CommandFlags;

typedef struct {
    /* At the prompt: its name, then any aliases, as in "save w". */
    const char *names;

    /* NULL, "FILE" if it needs an argument, or "[N]" if it may have one. A key without the needed
     * argument opens the prompt. Choices, as in "word|letter", are completed. */
    const char *argument;

    /* NULL, or key names (see key_from_name), each with an optional argument: "+:faster -:slower".
     */
    const char *keys;

    /* Its word in the hint line, or NULL. Earlier rows are kept when the line is too short. */
    const char *hint;

    const char *help; /* a phrase of at most 46 cells */

    /* `self` is the pane's state. `argument` is trimmed, and NULL if there is none. */
    bool (*run)(void *self, const char *argument, GError **error);

    CommandFlags flags;
} Command;

/* Reads the argument of a switch: "on", "off", or NULL for the opposite of *value. */
bool command_switch(const char *argument, bool *value, GError **error);
