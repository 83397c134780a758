/* From a table to a chain: rows and columns are matched by name. */
#include "format/read/readers.h"

#include <string.h>

void table_clear(Table *table)
{
    rows_clear(&table->rows);
    g_clear_pointer(&table->row_names, g_ptr_array_unref);
    g_clear_pointer(&table->column_names, g_ptr_array_unref);
    g_free(table->title);
    *table = (Table){0};
}

static bool add_states(Draft *draft, const GPtrArray *names, const char *kind, GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!*name)
            return fail(error, ERROR_INPUT, "There is no name for %s %u; give it one.", kind,
                        i + 1);
        State state = draft_add_state(draft, name, error);
        if (state == NO_STATE)
            return false;
        if (state != i)
            return fail(error, ERROR_INPUT, "Two %ss are named \"%s\"; name each state once.", kind,
                        name);
    }
    return true;
}

/* Whether these are what R or pandas calls rows and columns that nobody named: 0, 1... or V1, V2...
 */
static bool are_automatic(const GPtrArray *names)
{
    const char *first = names->pdata[0];
    size_t prefix = *first == 'V' || *first == 'X';
    guint base = strcmp(first + prefix, "1") == 0;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (strncmp(name, first, prefix) != 0 ||
            strcmp(name + prefix, number_whole(base + i).text) != 0)
            return false;
    }
    return true;
}

/* The state of each row: that of the same name, else the only one that differs just in case. */
static State *match_rows(const Draft *draft, const GPtrArray *row_names)
{
    g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (State state = 0; state < draft_size(draft); state++) {
        char *key = name_fold(draft_name(draft, state));
        State successor = g_hash_table_contains(folded, key) ? 0 : state + 1;
        g_hash_table_insert(folded, key, GUINT_TO_POINTER(successor));
    }
    State *states = g_new(State, row_names->len);
    for (guint i = 0; i < row_names->len; i++) {
        g_autofree char *key = name_fold(row_names->pdata[i]);
        states[i] = draft_lookup(draft, row_names->pdata[i]);
        if (states[i] == NO_STATE)
            states[i] = GPOINTER_TO_UINT(g_hash_table_lookup(folded, key)) - 1;
    }
    return states;
}

static bool place_rows(Draft *draft, Table *table, const State *states, GError **error)
{
    g_autofree bool *taken = g_new0(bool, draft_size(draft));
    draft->rows.pool = pool_copy(&table->rows.pool);
    for (size_t i = 0; i < table->row_count; i++) {
        const char *name = table->row_names->pdata[i];
        if (states[i] == NO_STATE)
            return fail(
                error, ERROR_INPUT,
                "Row \"%s\" has no column of that name; rows and columns are matched by name.",
                name);
        if (taken[states[i]])
            return fail(error, ERROR_INPUT, "Two rows are named \"%s\"; name each state once.",
                        name);
        taken[states[i]] = true;
        Row *row = rows_edit(&table->rows, i);
        *draft_edit_row(draft, states[i]) = *row;
        *row = (Row){0};
    }
    for (State state = 0; state < draft_size(draft); state++)
        if (!taken[state])
            return fail(error, ERROR_INPUT,
                        "Column \"%s\" has no row of that name; add the row, or remove the column.",
                        draft_name(draft, state));
    return true;
}

static bool fill_by_position(Draft *draft, Table *table, const GPtrArray *names, GError **error)
{
    if (table->row_count != table->column_count)
        return fail(
            error, ERROR_INPUT,
            "The table has %zu rows and %zu columns, and a chain needs as many of each; for "
            "a list of edges use --from edges.",
            table->row_count, table->column_count);
    if (names && !add_states(draft, names, names == table->row_names ? "row" : "column", error))
        return false;
    for (size_t i = 1; !names && i <= table->row_count; i++)
        if (draft_add_state(draft, number_whole(i).text, error) == NO_STATE)
            return false;
    draft->rows = table->rows;
    table->rows = (Rows){0};
    return true;
}

static bool fill(Draft *draft, Table *table, GError **error)
{
    const GPtrArray *rows = table->row_names, *columns = table->column_names;
    if (!rows || !columns)
        return fill_by_position(draft, table, rows ? rows : columns, error);
    if (!add_states(draft, columns, "column", error))
        return false;
    g_autofree State *states = match_rows(draft, rows);
    bool unrelated = rows->len > 0;
    for (guint i = 0; i < rows->len; i++)
        unrelated &= states[i] == NO_STATE;
    if (!unrelated || (!are_automatic(rows) && !are_automatic(columns)))
        return place_rows(draft, table, states, error);
    names_unref(draft->names);
    draft->names = names_new();
    return fill_by_position(draft, table, are_automatic(columns) ? rows : columns, error);
}

Draft *table_to_draft(Table *table, const Source *source, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    draft_set_title(draft, table->title);
    if (fill(draft, table, error))
        return g_steal_pointer(&draft);
    source_blame(source, 0, error);
    return NULL;
}
