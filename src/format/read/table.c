/* From a table to a chain: rows and columns are matched by name. */
#include "format/read/table.h"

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
    State *states = g_new0(State, row_names->len);
    for (guint i = 0; i < row_names->len; i++) {
        g_autofree char *key = name_fold(row_names->pdata[i]);
        states[i] = draft_lookup(draft, row_names->pdata[i]);
        if (states[i] == NO_STATE)
            states[i] = GPOINTER_TO_UINT(g_hash_table_lookup(folded, key)) - 1;
    }
    return states;
}

/* The first of each that has no partner of its name, or NULL. */
typedef struct {
    const char *row, *column;
    const char *summary; /* one of them that seems to be no state */
} Unmatched;

/* Sets has_row[] for each column. */
static bool find_unmatched(const Table *table, const State *states, bool *has_row,
                           Unmatched *unmatched, GError **error)
{
    for (size_t i = 0; i < table->row_count; i++) {
        const char *name = table->row_names->pdata[i];
        if (!*name)
            return fail(error, ERROR_INPUT, "There is no name for row %zu; give it one.", i + 1);
        if (states[i] != NO_STATE && has_row[states[i]])
            return fail(error, ERROR_INPUT, "Two rows are named \"%s\"; name each state once.",
                        name);
        if (states[i] != NO_STATE)
            has_row[states[i]] = true;
        else if (!unmatched->row)
            unmatched->row = name;
        if (states[i] == NO_STATE && i + 1 == table->row_count && table_row_is_summary(table, i))
            unmatched->summary = name;
    }
    for (State state = 0; state < table->column_count; state++) {
        const char *name = table->column_names->pdata[state];
        if (!has_row[state] && !unmatched->column)
            unmatched->column = name;
        bool outer = state == 0 || state + 1 == table->column_count;
        if (!has_row[state] && outer && table_column_is_summary(table, state))
            unmatched->summary = name;
    }
    return true;
}

static bool check_unmatched(const Unmatched *unmatched, GError **error)
{
    if (unmatched->row && unmatched->column)
        g_set_error(error, MARKOV_ERROR, ERROR_INPUT,
                    "Row \"%s\" has no column of that name, and column \"%s\" has no row; one may "
                    "be misspelt.",
                    unmatched->row, unmatched->column);
    else if (unmatched->summary)
        g_set_error(error, MARKOV_ERROR, ERROR_INPUT,
                    "\"%s\" is only a row or only a column, and seems to sum up the others; remove "
                    "it.",
                    unmatched->summary);
    else
        return true;
    return error_offer(error, "add-states", NULL, "if every name is a state");
}

static void notice_unmatched(const Draft *draft, const Source *source, const GArray *absorbing)
{
    if (absorbing->len == 0)
        return;
    const char *first = draft_name(draft, g_array_index(absorbing, State, 0));
    const char *side = source->options.transpose ? "column" : "row";
    if (absorbing->len == 1)
        progress_notice(source->progress, "%s: \"%s\" has no %s, so it is absorbing.", source->name,
                        first, side);
    else
        progress_notice(source->progress,
                        "%s: \"%s\" and %u more have no %s, so they are absorbing.", source->name,
                        first, absorbing->len - 1, side);
}

static bool place_rows(Draft *draft, Table *table, const State *states, const Source *source,
                       GArray *absorbing, GError **error)
{
    State columns = draft_size(draft);
    g_autofree bool *has_row = g_new0(bool, columns);
    Unmatched unmatched = {0};
    if (!find_unmatched(table, states, has_row, &unmatched, error) ||
        (!source->options.add_states && !check_unmatched(&unmatched, error)))
        return false;
    if (!absorbing && (unmatched.row || unmatched.column))
        return fail(error, ERROR_INPUT, "The rows and the columns should have the same names.");
    draft->rows.pool = pool_copy(&table->rows.pool);
    for (size_t i = 0; i < table->row_count; i++) {
        const char *name = table->row_names->pdata[i];
        State size = draft_size(draft);
        State state = states[i] != NO_STATE ? states[i] : draft_add_state(draft, name, error);
        if (state == NO_STATE)
            return false;
        if (states[i] == NO_STATE && state != size)
            return fail(error, ERROR_INPUT, "Two rows are named \"%s\"; name each state once.",
                        name);
        Row *row = rows_edit(&table->rows, i);
        *draft_edit_row(draft, state) = *row;
        *row = (Row){0};
    }
    for (State state = 0; absorbing && state < draft_size(draft); state++)
        if (source->options.transpose ? state >= columns : state < columns && !has_row[state])
            g_array_append_val(absorbing, state);
    if (absorbing)
        notice_unmatched(draft, source, absorbing);
    return true;
}

static bool fill_by_position(Draft *draft, Table *table, const GPtrArray *names, GError **error)
{
    if (table->row_count != table->column_count) {
        g_set_error(error, MARKOV_ERROR, ERROR_INPUT,
                    "The table has %zu rows and %zu columns, and a chain needs as many of each.",
                    table->row_count, table->column_count);
        if (table->row_count == table->column_count + 1 && !table->column_names)
            error_offer(error, "header", NULL, "if the first line names the columns");
        if (table->column_count <= 3)
            error_offer(error, "from", "edges", "if each line is an edge");
        return false;
    }
    if (names && !add_states(draft, names, names == table->row_names ? "row" : "column", error))
        return false;
    for (size_t i = 1; !names && i <= table->row_count; i++)
        if (draft_add_state(draft, number_whole(i).text, error) == NO_STATE)
            return false;
    draft->rows = table->rows;
    table->rows = (Rows){0};
    return true;
}

static bool fill(Draft *draft, Table *table, const Source *source, GArray *absorbing,
                 GError **error)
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
        return place_rows(draft, table, states, source, absorbing, error);
    names_unref(draft->names);
    draft->names = names_new();
    return fill_by_position(draft, table, are_automatic(columns) ? rows : columns, error);
}

Draft *table_to_draft(Table *table, const Source *source, GArray *absorbing, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    draft_set_title(draft, table->title);
    if (fill(draft, table, source, absorbing, error))
        return g_steal_pointer(&draft);
    source_blame(source, 0, error);
    return NULL;
}

void make_absorbing(Draft *draft, const GArray *absorbing)
{
    for (guint i = 0; i < absorbing->len; i++) {
        State state = g_array_index(absorbing, State, i);
        draft_set_ratio(draft, state, state, 1, 1);
    }
}
