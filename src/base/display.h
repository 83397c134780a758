/* Users' text on a terminal: how wide it is, and nothing in it that the terminal would obey. */
#pragma once

#include <glib.h>

/* The character itself, or a placeholder for a control character or a direction override. */
gunichar display_character(gunichar character);

/* The cells that display_character() of it takes: 0, 1 or 2. */
int display_character_width(gunichar character);

/* Reads one character and advances; a byte that is not UTF-8 reads as U+FFFD. */
gunichar display_next(const char **text);

int display_width(const char *text);

/* The end of the longest beginning of `text` that fits in `width` cells. */
const char *display_prefix_end(const char *text, int width);

/* Appends `text` with placeholders for control characters, line breaks and tabs included. */
void display_append(GString *out, const char *text);

/* The same, but line breaks and tabs stay. */
void display_append_lines(GString *out, const char *text);
