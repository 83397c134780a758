#include "format/write/tex.h"

#include "base/display.h"
#include "format/write/tex_glyphs.h"

#include <string.h>

/* \standin{TEXT}{LATEX} sets LATEX and keeps TEXT for whoever reads the source. There a character
 * that must not stand in a file is U+ and its number. */
#define STAND_IN "\\standin{"
#define DEFINITION "\\providecommand{\\standin}[2]{#2}% with fonts for these names, use #1\n"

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

static bool needs_stand_in(gunichar character)
{
    return character < ' ' || (character > '~' && !tex_knows(character));
}

static bool is_visible(gunichar character)
{
    return character >= 0xa0 && display_character(character) == character;
}

/* Takes the whole run of such characters, and any letter that the first of them is an accent on. */
static void append_stand_in(GString *out, const char **text)
{
    gunichar first = display_next(text);
    g_autoptr(GString) run = g_string_append_unichar(g_string_new(NULL), first);
    bool visible = is_visible(first) || !needs_stand_in(first);
    for (const char *rest = *text; visible && *rest; *text = rest) {
        gunichar next = display_next(&rest);
        if (!needs_stand_in(next) || !is_visible(next))
            break;
        g_string_append_unichar(run, next);
    }
    if (visible)
        g_string_append_printf(out, STAND_IN "%s}{", run->str);
    else
        g_string_append_printf(out, STAND_IN "U+%04X}{", first);
    g_autofree char *composed = g_utf8_normalize(run->str, -1, G_NORMALIZE_NFC);
    for (const char *at = composed; *at; at = g_utf8_next_char(at))
        tex_append_glyph(out, g_utf8_get_char(at));
    g_string_append_c(out, '}');
}

void tex_append_text(GString *out, const char *text)
{
    for (gunichar previous = ' '; *text;) {
        const char *start = text;
        gunichar character = display_next(&text);
        const char *rest = text;
        bool accented =
            g_unichar_isalpha(character) && *rest && g_unichar_ismark(display_next(&rest));
        if (accented || needs_stand_in(character)) {
            text = start;
            append_stand_in(out, &text);
        } else if (character >= G_N_ELEMENTS(spellings))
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

void tex_define_commands(GString *file)
{
    if (strstr(file->str, STAND_IN))
        g_string_prepend(file, DEFINITION);
}

/* Appends the first argument, which `tex` is at, and gives the end of the second. */
static const char *take_stand_in(GString *text, const char *tex)
{
    size_t length = strcspn(tex, "}");
    guint64 number = g_str_has_prefix(tex, "U+") ? g_ascii_strtoull(tex + 2, NULL, 16) : 0;
    if (number > 0 && number <= G_MAXUINT32 && g_unichar_validate((gunichar)number))
        g_string_append_unichar(text, (gunichar)number);
    else
        g_string_append_len(text, tex, (gssize)length);
    tex += length + (tex[length] != '\0');
    for (int depth = 0; *tex == '{' || (*tex && depth > 0);) {
        depth += (*tex == '{') - (*tex == '}');
        tex++;
        if (depth == 0)
            break;
    }
    return tex;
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
        } else if (g_str_has_prefix(tex, STAND_IN)) {
            tex = take_stand_in(text, tex + strlen(STAND_IN));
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
