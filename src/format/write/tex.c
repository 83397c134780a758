#include "format/write/tex.h"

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

static size_t find_spelling(const char *tex)
{
    for (size_t character = 1; character < G_N_ELEMENTS(spellings); character++)
        if (spellings[character] && g_str_has_prefix(tex, spellings[character]))
            return character;
    return 0;
}

char *tex_to_text(const char *tex)
{
    GString *text = g_string_new(NULL);
    while (*tex) {
        size_t spelled = find_spelling(tex);
        if (spelled) {
            g_string_append_c(text, (char)spelled);
            tex += strlen(spellings[spelled]);
        } else if (*tex == '\\' && g_ascii_isalpha(tex[1])) {
            const char *command = ++tex;
            while (g_ascii_isalpha(*tex))
                tex++;
            if (*tex != '{') /* \alpha is a word, \text{...} only wraps one */
                g_string_append_len(text, command, tex - command);
        } else if (strchr("{}$", *tex)) {
            tex++;
        } else {
            tex += *tex == '\\' && tex[1];
            g_string_append_c(text, *tex++);
        }
    }
    return g_string_free(text, FALSE);
}
