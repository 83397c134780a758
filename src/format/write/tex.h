/* Users' text in LaTeX. */
#pragma once

#include <glib.h>

/* Appends `text` so that in text mode it runs nothing, and prints as itself or, where pdflatex has
 * no font for a character, as a stand-in. */
void tex_append_text(GString *out, const char *text);

/* Puts in front of a whole file the definition that such text needs, if it needs one. */
void tex_define_commands(GString *file);

/* The words of a short piece of LaTeX, without its markup; it undoes tex_append_text(). The caller
 * frees them. */
char *tex_to_text(const char *tex);
