/* Users' text in SVG. */
#pragma once

#include <glib.h>

/* Appends `text` as character data or an attribute's value, with placeholders for the characters
 * that XML forbids. */
void svg_append_text(GString *out, const char *text);
