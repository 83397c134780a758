#include "tui/widgets/paragraph.h"

#include "base/display.h"

/* The end of the first line of `text`. */
static const char *line_end(const char *text, int width)
{
    const char *space = NULL;
    const char *end = text;
    for (int used = 0; *end && *end != '\n';) {
        const char *next = end;
        gunichar character = display_next(&next);
        if (character == ' ' && end > text)
            space = end;
        used += display_character_width(character);
        if (used > width && end > text)
            return space ? space : end;
        end = next;
    }
    return end;
}

int paragraph_paint(Area area, int y, Style style, const char *text)
{
    for (; *text; y++) {
        const char *end = line_end(text, area.width);
        if (y >= 0 && y < area.height) {
            g_autofree char *line = g_strndup(text, (size_t)(end - text));
            area_text(area, 0, y, style, line);
        }
        text = end + strspn(end, " ");
        text += *text == '\n';
    }
    return y;
}

int paragraph_height(int width, const char *text)
{
    return paragraph_paint((Area){.width = width}, 0, STYLE_PLAIN, text);
}
