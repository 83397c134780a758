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

/* An option that would cure an error, or settle which of two readings is meant. */
typedef struct {
    char *option; /* as it is typed: "--weight estimate" */
    char *effect; /* "if that column holds the weights" */
} Remedy;

/* Adds a remedy to the error that was just set, and to its message: "Use --header if it names the
 * columns, or --no-header if it is an edge." The screen asks the user to pick one. `name` is the
 * option's, without dashes; `value` is NULL for a flag. It is false, like fail(). */
bool error_offer(GError **error, const char *name, const char *value, const char *effect, ...)
    G_GNUC_PRINTF(4, 5);

/* The error's Remedies, or NULL. */
const GArray *error_remedies(const GError *error);

/* Its message without them. The caller frees it. */
char *error_cause(const GError *error);

/* Sets *error and is false, so that `return fail(...)` reports and leaves. */
#define fail(error, code, ...) (g_set_error(error, MARKOV_ERROR, code, __VA_ARGS__), (bool)false)

/* The same for a function that returns a pointer. */
#define fail_null(error, code, ...) (g_set_error(error, MARKOV_ERROR, code, __VA_ARGS__), NULL)
