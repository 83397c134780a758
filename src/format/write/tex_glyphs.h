/* Characters beyond ASCII in a LaTeX document that loads no package and is set by pdflatex. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether LaTeX sets the character from its UTF-8, as it does é. */
bool tex_knows(gunichar character);

/* Appends text-mode LaTeX that shows any other: the character itself where a font of LaTeX's base
 * has it, else Latin letters that stand for it, else its number. */
void tex_append_glyph(GString *out, gunichar character);
