/* Names as cells: written so that they come back the same, and told from comments. */
#include "base/number.h"
#include "format/sheet.h"
#include "format/sheet/lines.h"

#include <csv.h>

/* A spreadsheet takes a cell that opens with an apostrophe as text. Names that already have
 * apostrophes before a formula's sign get one more, so that reading can always drop one. */
static bool needs_apostrophe(const char *name)
{
    name += strspn(name, "' ");
    bool negative_number = *name == '-' && number_is_written(name, strlen(name));
    return *name && strchr("=+-@\t\r", *name) && !negative_number;
}

static void append_quoted(GString *out, const char *name, bool apostrophe)
{
    g_autofree char *cell = g_strconcat(apostrophe ? "'" : "", name, NULL);
    size_t length = strlen(cell);
    const char *end = cell + length;
    if (!strpbrk(cell, ",;|\t\r\n\"#%[\\") && *cell != '(' && *cell != '{' &&
        !blank_at(cell, end) && before_blanks(cell, end) == end) {
        g_string_append(out, cell);
        return;
    }
    size_t used = out->len, room = csv_write(NULL, 0, cell, length);
    g_string_set_size(out, used + room);
    csv_write(out->str + used, room, cell, length);
}

void sheet_append_name(GString *out, const char *name)
{
    append_quoted(out, name, needs_apostrophe(name));
}

void sheet_append_cell(GString *out, const char *text)
{
    append_quoted(out, text, *text == '\'' && needs_apostrophe(text));
}

bool field_is(const Field *field, const char *word)
{
    return field->length == strlen(word) &&
           g_ascii_strncasecmp(field->text, word, field->length) == 0;
}

char *field_name(const Field *field)
{
    char *name = g_strndup(field->text, field->length);
    if (*name == '\'' && needs_apostrophe(name))
        memmove(name, name + 1, field->length);
    return name;
}

/* `header` allows a name in any cell, rather than only in the second. */
static bool line_has_hash_name(const char *at, const char *end, char separator, bool header)
{
    at = after_blanks(at, end);
    if (*at == '#' && !is_hash_name(at))
        return false;
    for (bool quoted = false; at < end; at++) {
        quoted ^= *at == '"';
        if (quoted || !(separator == ' ' ? blank_at(at, end) : *at == separator))
            continue;
        const char *cell = after_blanks(at + (separator != ' '), end);
        cell += *cell == '"' && separator != ' ';
        if (*cell == '#' && is_hash_name(cell))
            return true;
        if (!header)
            return false;
    }
    return false;
}

bool sheet_has_hash_names(const char *text, size_t length, char separator)
{
    const char *stop = text + length;
    for (const char *at = text; (at = memchr(at, '#', (size_t)(stop - at)));) {
        const char *first = at;
        while (first > text && first[-1] != '\n' && first[-1] != '\r')
            first--;
        at += 1 + strcspn(at + 1, "\r\n");
        bool header = separator != ' ' && (*first == separator || first == text) && *first != '#';
        if (line_has_hash_name(first, at, separator, header))
            return true;
    }
    return false;
}
