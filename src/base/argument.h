/* The values of options and of commands at the prompt. Each function leaves *value alone when
 * `text` is NULL, and else fails with an ERROR_USAGE that names `what` and the values allowed. */
#pragma once

#include "base/error.h"

/* A whole number, also written 1e15, 1,000 or 1_000. */
bool argument_count(const char *what, const char *text, guint64 min, guint64 max, guint64 *value,
                    GError **error);

bool argument_real(const char *what, const char *text, double min, double max, double *value,
                   GError **error);

/* The index of `text`, in any case, among the NULL-terminated `choices`. */
bool argument_choice(const char *what, const char *text, const char *const *choices, guint *value,
                     GError **error);
