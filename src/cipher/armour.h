/* Bytes written as text: Base64, hexadecimal or binary. That is no cipher, but it may hold one. */
#pragma once

#include <glib.h>

/* "Base64" or "hexadecimal" if the text looks like that whatever the bytes are; else NULL. */
const char *armour_name(const char *source);

/* The UTF-8 text that it holds, or NULL if it holds none. The caller frees it, but not the
 * armour's name. */
char *armour_remove(const char *source, const char **name);
