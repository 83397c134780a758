#include "tui/widgets/text_field.h"

#include "base/display.h"

#define MAX_BYTES (1 << 16)

TextField *text_field_new(const char *text, bool selected)
{
    TextField *field = g_new0(TextField, 1);
    field->text = g_string_new(NULL);
    text_field_set(field, text);
    field->selected = selected && *text;
    return field;
}

void text_field_free(TextField *field)
{
    g_string_free(field->text, TRUE);
    g_free(field);
}

void text_field_set(TextField *field, const char *text)
{
    field->selected = true;
    text_field_insert(field, text);
}

static void erase(TextField *field, size_t from, size_t to)
{
    if (field->selected) {
        from = 0;
        to = field->text->len;
    }
    g_string_erase(field->text, (gssize)from, (gssize)(to - from));
    field->cursor = from;
    field->selected = false;
}

void text_field_insert(TextField *field, const char *text)
{
    g_autofree char *line = g_utf8_make_valid(text, -1);
    g_strdelimit(line, "\t\r\n", ' ');
    erase(field, field->cursor, field->cursor);
    g_string_insert(field->text, (gssize)field->cursor, line);
    field->cursor += strlen(line);
}

bool text_field_paste(TextField *field, const char *text, GError **error)
{
    if (strlen(text) + (field->selected ? 0 : field->text->len) > MAX_BYTES)
        return fail(error, ERROR_LIMIT,
                    "Nothing was pasted, since a line holds at most %d KiB. Press Esc and paste it "
                    "into the pane, or open its file with o.",
                    MAX_BYTES >> 10);
    text_field_insert(field, text);
    return true;
}

/* Where the cursor goes for a key that moves it, or deletes up to there; -1 for other keys. */
static gssize reach(const TextField *field, Key key)
{
    const char *text = field->text->str;
    const char *at = text + field->cursor;
    switch (key) {
    case PRESS_LEFT:
    case PRESS_BACKSPACE:
        return at > text ? g_utf8_prev_char(at) - text : 0;
    case PRESS_RIGHT:
    case PRESS_DELETE:
        return (*at ? g_utf8_next_char(at) : at) - text;
    case PRESS_HOME:
    case CONTROL('a'):
    case CONTROL('u'):
        return 0;
    case PRESS_END:
    case CONTROL('e'):
    case CONTROL('k'):
        return (gssize)field->text->len;
    case CONTROL('w'):
        while (at > text && at[-1] == ' ')
            at--;
        while (at > text && at[-1] != ' ')
            at--;
        return at - text;
    default:
        return -1;
    }
}

bool text_field_key(TextField *field, Key key)
{
    if (key_is_text(key)) {
        char bytes[8] = "";
        g_unichar_to_utf8(key, bytes);
        text_field_insert(field, bytes);
        return true;
    }
    gssize place = reach(field, key);
    if (place < 0)
        return false;
    bool deletes = key == PRESS_BACKSPACE || key == PRESS_DELETE || key == CONTROL('u') ||
                   key == CONTROL('k') || key == CONTROL('w');
    if (deletes)
        erase(field, MIN((size_t)place, field->cursor), MAX((size_t)place, field->cursor));
    else
        field->cursor = (size_t)place;
    field->selected = false;
    return true;
}

void text_field_paint(const TextField *field, Area area, Style style)
{
    Area line = area_part(area, 0, 0, area.width, 1);
    g_autofree char *before = g_strndup(field->text->str, field->cursor);
    int cursor = display_width(before);
    int shift = MAX(0, cursor - line.width + 1 + (field->cursor < field->text->len));
    area_fill(line, style, ' ');
    area_text(line, -shift, 0, field->selected ? style | STYLE_REVERSE : style, field->text->str);
    if (!field->selected)
        area_restyle(area_part(line, cursor - shift, 0, 1, 1), style ^ STYLE_REVERSE);
}
