#include "chain/edit.h"
#include "format/write/writers.h"

#include <string.h>

#define MAX_STATEMENTS 20000000u

bool write_check_statements(size_t count, GError **error)
{
    return count <= MAX_STATEMENTS ||
           fail(error, ERROR_LIMIT, "The chain is past the limit of %s lines in a .chain file.",
                number_grouped(MAX_STATEMENTS).text);
}

static void append_title(GString *out, const char *title)
{
    g_autofree char *stripped = g_strstrip(g_strdup(title));
    g_string_append(out, "title ");
    if (g_unichar_isalnum(g_utf8_get_char_validated(title, -1)) && !strpbrk(title, "\r\n") &&
        strcmp(title, stripped) == 0)
        g_string_append(out, title);
    else
        edit_append_quoted(out, title);
    g_string_append_c(out, '\n');
}

/* A line for each cell of the row, each opening with `opening`. */
static void append_row(GString *out, const Draft *draft, State from, const GString *opening)
{
    for (size_t i = 0; i < draft_row_length(draft, from); i++) {
        Cell cell = draft_row_cell(draft, from, i);
        g_string_append_len(out, opening->str, (gssize)opening->len);
        edit_append_name(out, draft_name(draft, cell.to));
        g_string_append_c(out, ' ');
        if (cell.starred)
            g_string_append_c(out, '*');
        else
            draft_append_number(draft, from, &cell, out);
        g_string_append_c(out, '\n');
    }
}

bool write_chain(const Draft *draft, GString *out, GError **error)
{
    size_t statements = 2 + draft_row_length(draft, DRAFT_START);
    for (State state = 0; state < draft_size(draft); state++)
        statements += 1 + draft_row_length(draft, state);
    if (!write_check_statements(statements, error))
        return false;

    g_string_append(out, "markovlab chain 1\n");
    if (draft_title(draft))
        append_title(out, draft_title(draft));
    for (State state = 0; state < draft_size(draft); state++) {
        g_string_append(out, "state ");
        edit_append_name(out, draft_name(draft, state));
        Position position;
        if (draft_position(draft, state, &position))
            g_string_append_printf(out, " at %d %d", position.column, position.row);
        g_string_append_c(out, '\n');
    }
    g_autoptr(GString) opening = g_string_new("start ");
    append_row(out, draft, DRAFT_START, opening);
    for (State from = 0; from < draft_size(draft); from++) {
        edit_append_name(g_string_truncate(opening, 0), draft_name(draft, from));
        append_row(out, draft, from, g_string_append(opening, " -> "));
    }
    return true;
}
