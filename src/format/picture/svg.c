#include "format/picture/svg.h"

#include "base/display.h"

#include <stdbool.h>

void svg_append_text(GString *out, const char *text)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    while (*text) {
        gunichar character = display_character(display_next(&text));
        bool forbidden = character == 0xfffe || character == 0xffff;
        g_string_append_unichar(shown, forbidden ? 0xfffd : character);
    }
    g_autofree char *escaped = g_markup_escape_text(shown->str, (gssize)shown->len);
    g_string_append(out, escaped);
}
