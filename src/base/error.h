/* Errors are GErrors whose message gives the place, the cause and the cure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define MARKOV_ERROR (markov_error_quark())

typedef enum {
    ERROR_INPUT,     /* the data is wrong, or a file cannot be read or written */
    ERROR_USAGE,     /* the command is wrong, whatever the data */
    ERROR_LIMIT,     /* past a limit that the manual states */
    ERROR_UNSOLVED,  /* no method can vouch for an answer */
    ERROR_CANCELLED, /* the user stopped it */
} ErrorCode;

GQuark markov_error_quark(void);

/* Sets *error and is false, so that `return fail(...)` reports and leaves. */
#define fail(error, code, ...) (g_set_error(error, MARKOV_ERROR, code, __VA_ARGS__), (bool)false)

/* The same for a function that returns a pointer. */
#define fail_null(error, code, ...) (g_set_error(error, MARKOV_ERROR, code, __VA_ARGS__), NULL)
