/* Two habits of spreadsheets that would otherwise be misread: totals, and grouped thousands. */
#include "format/read/readers.h"

#include <math.h>
#include <string.h>

bool name_means_total(const char *name)
{
    static const char *const words[] = {"total", "sum",   "all",    "row sum", "grand total",
                                        "i alt", "summe", "gesamt", "итого",   "всего",
                                        "сумма", "σ",     NULL};
    g_autofree char *folded = name_fold(name);
    return g_strv_contains(words, folded);
}

static bool is_called_total(const GPtrArray *names)
{
    return names && names->len > 1 && name_means_total(names->pdata[names->len - 1]);
}

static bool is_close(double total, double sum)
{
    return fabs(total - sum) <= 0.03 * total;
}

static double value_at(const Row *row, State to)
{
    size_t index = row_search(row, to);
    return row_has_at(row, index, to) ? row->value[index] : 0;
}

static bool last_column_adds_up(const Table *table)
{
    State last = (State)table->column_count - 1;
    for (size_t from = 0; from < table->row_count; from++) {
        const Row *row = rows_get(&table->rows, from);
        double sum = 0;
        for (size_t i = 0; i < row->count && row->to[i] < last; i++)
            sum += row->value[i];
        if (!is_close(value_at(row, last), sum))
            return false;
    }
    return true;
}

static bool last_row_adds_up(const Table *table)
{
    g_autofree double *sums = g_new0(double, table->column_count);
    for (size_t from = 0; from + 1 < table->row_count; from++) {
        const Row *row = rows_get(&table->rows, from);
        for (size_t i = 0; i < row->count; i++)
            sums[row->to[i]] += row->value[i];
    }
    for (State to = 0; to < table->column_count; to++)
        if (!is_close(value_at(rows_get(&table->rows, table->row_count - 1), to), sums[to]))
            return false;
    return true;
}

void table_drop_totals(Table *table, const Source *source)
{
    bool row = is_called_total(table->row_names) && last_row_adds_up(table);
    bool column = is_called_total(table->column_names) && last_column_adds_up(table);
    if ((!row && !column) || table->row_count - row != table->column_count - column ||
        table->row_count - row < 2)
        return;
    if (row) {
        row_clear(rows_edit(&table->rows, --table->row_count));
        g_ptr_array_set_size(table->row_names, (gint)table->row_count);
    }
    if (column) {
        g_ptr_array_set_size(table->column_names, (gint)--table->column_count);
        for (size_t from = 0; from < table->row_count; from++)
            row_remove(rows_edit(&table->rows, from), (State)table->column_count);
    }
    progress_notice(source->progress, "%s: The totals are left out.", source->name);
}

/* Whether the number looks like 12,345, with that mark. */
static bool looks_grouped(const char *text, char mark)
{
    size_t front = strspn(text, G_CSET_DIGITS);
    return front >= 1 && front <= 3 && *text != '0' && text[front] == mark &&
           strspn(text + front + 1, G_CSET_DIGITS) == 3 && !text[front + 4];
}

bool table_check_grouping(const Table *table, char separator, GError **error)
{
    NumberText suspect = {""};
    bool counts = false;
    for (size_t from = 0; from < table->row_count; from++) {
        const Row *row = rows_get(&table->rows, from);
        for (size_t i = 0; i < row->count; i++) {
            TypedNumber entry = row_entry(row, i);
            NumberText shortest = number_shortest(entry.value);
            const char *text = entry.typed ? entry.typed : shortest.text;
            if (entry_is_count(entry) && entry.value < 1000)
                counts = true;
            else if (looks_grouped(text, ',') || (separator == ';' && looks_grouped(text, '.')))
                g_strlcpy(suspect.text, text, sizeof suspect.text);
            else
                return true;
        }
    }
    return !counts || !*suspect.text ||
           fail(error, ERROR_INPUT,
                "%s may be a decimal or a count with its thousands apart; save counts without "
                "separators, or give decimals a fourth digit.",
                suspect.text);
}
