#include "base/display.h"

#include <stdbool.h>

#define REPLACEMENT 0xfffd

gunichar display_character(gunichar character)
{
    if (character < ' ')
        return 0x2400 + character; /* the control pictures: ␛ for Escape */
    if (character < 0x7f)
        return character;
    bool reorders = (character >= 0x2028 && character <= 0x202e) ||
                    (character >= 0x2066 && character <= 0x2069);
    return character < 0xa0 || reorders ? REPLACEMENT : character;
}

int display_character_width(gunichar character)
{
    gunichar shown = display_character(character);
    if (shown < 0x300)
        return 1;
    return g_unichar_iszerowidth(shown) ? 0 : 1 + g_unichar_iswide(shown);
}

gunichar display_next(const char **text)
{
    if ((guchar)(**text) < 0x80)
        return (gunichar)(*(*text)++);
    gunichar character = g_utf8_get_char_validated(*text, -1);
    bool valid = character <= 0x10ffff;
    *text = valid ? g_utf8_next_char(*text) : *text + 1;
    return valid ? character : REPLACEMENT;
}

static size_t plain_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isprint(text[length]))
        length++;
    return length;
}

int display_width(const char *text)
{
    int width = (int)plain_length(text);
    for (text += width; *text;)
        width += display_character_width(display_next(&text));
    return width;
}

const char *display_prefix_end(const char *text, int width)
{
    for (const char *next = text; *next; text = next) {
        width -= display_character_width(display_next(&next));
        if (width < 0)
            break;
    }
    return text;
}

static void append(GString *out, const char *text, bool keep_lines)
{
    for (;;) {
        size_t length = plain_length(text);
        g_string_append_len(out, text, (gssize)length);
        text += length;
        if (!*text)
            return;
        gunichar character = display_next(&text);
        bool kept = character == '\n' || character == '\t' || (character == '\r' && *text == '\n');
        g_string_append_unichar(out, keep_lines && kept ? character : display_character(character));
    }
}

void display_append(GString *out, const char *text)
{
    append(out, text, false);
}

void display_append_lines(GString *out, const char *text)
{
    append(out, text, true);
}
