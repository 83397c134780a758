/* The parts of a text that are not in its cipher, and that the plaintext repeats as they are. */
#pragma once

#include <glib.h>

/* In bytes. */
typedef struct {
    size_t from, to;
} Stretch;

/* The text between a plain title and a plain last word, such as "Good luck!"; all of it if it has
 * neither, or is all plain. */
Stretch asides_find_body(const char *source);

/* The first long block of just two letters at or after `from`, or an empty stretch at the end. */
Stretch asides_find_block(const char *source, size_t from);
