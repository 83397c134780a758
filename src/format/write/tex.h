/* Users' text in LaTeX. */
#pragma once

#include <glib.h>

/* Appends `text` so that in text mode it prints as itself and runs nothing. Characters beyond ASCII
 * stay UTF-8, and need a document that has a font for them. */
void tex_append_text(GString *out, const char *text);

/* The words of a short piece of LaTeX, without its markup; it undoes tex_append_text(). The caller
 * frees them. */
char *tex_to_text(const char *tex);
