#include "format/tex.h"

#include "base/display.h"

#include <string.h>

/* Besides TeX's own specials: what the default font encoding would print as something else, and
 * what some languages of babel make active. */
static const char *const spellings[128] = {
    ['\\'] = "\\textbackslash{}",
    ['^'] = "\\textasciicircum{}",
    ['~'] = "\\textasciitilde{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['"'] = "\\texttt{\\char34}",
    ['`'] = "\\textasciigrave{}",
    ['['] = "{[}",
    [']'] = "{]}",
    ['*'] = "{*}",
};

void tex_append_text(GString *out, const char *text)
{
    for (gunichar previous = ' '; *text;) {
        gunichar character = display_next(&text);
        if (character < ' ')
            g_string_append_printf(out, "\\textless{}%02X\\textgreater{}", character);
        else if (character == 0xfffd || display_character(character) != character)
            g_string_append_c(out, '?');
        else if (character >= G_N_ELEMENTS(spellings))
            g_string_append_unichar(out, character);
        else if (spellings[character])
            g_string_append(out, spellings[character]);
        else if (strchr("#$%&_{}", (int)character))
            g_string_append_printf(out, "\\%c", (char)character);
        else if (character == previous && strchr(" -',", (int)character))
            g_string_append_printf(out, "{}%c", (char)character); /* or the two would merge */
        else
            g_string_append_c(out, (char)character);
        previous = character;
    }
}
