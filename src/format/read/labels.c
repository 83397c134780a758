/* Words such as From and To, which label the sides of a matrix and name no states. */
#include "format/read/matrix.h"

#include <math.h>
#include <string.h>

static bool is_alone(const SampleRow *row)
{
    return row->words == 1 && row->numbers == 0;
}

const char *labels_find_margin(const Sample *sample)
{
    const SampleRow *header = sample->row, *end = sample->row + sample->count;
    while (header + 1 < end &&
           !(header->first == 2 && sample_row_has(header, 2, sample_cell(header + 1, 1))))
        header++;
    const char *label = NULL;
    for (const SampleRow *row = header + 1; row < end; row++) {
        if (row->first > 0 || row->numbers == 0 || name_means_total(row->cell[0]))
            continue;
        if (!row->opens_with_word || (label && !g_str_equal(label, row->cell[0])))
            return NULL;
        label = row->cell[0];
    }
    return label;
}

/* The label of the rows comes first in a corner such as to\from, unless arrows say otherwise. */
static bool corner_says_by_columns(const char *corner)
{
    g_auto(GStrv) sides =
        g_regex_split_simple("\\s*(?:[\\\\/|╲↓→]\\s*|\\((?:rows?|col\\w*)\\)\\s*)++", corner, 0, 0);
    GStrv first = sides + (*sides && !**sides);
    if (!first[0] || !first[1])
        return false;
    const char *across = strstr(corner, "→"), *down = strstr(corner, "↓");
    bool swapped = across && down && across < down;
    return name_means_to(first[swapped]) && name_means_from(first[!swapped]);
}

bool labels_say_by_columns(const Sample *sample, const MatrixLayout *layout)
{
    const SampleRow *header = layout->header;
    if (!header || !layout->named_rows)
        return false;
    const char *corner = layout->first_name > 0 ? sample_cell(header, layout->first_name - 1) : "";
    const char *rows = sample->label ? sample->label : corner, *columns = corner;
    if (header > sample->row && is_alone(header - 1))
        columns = header[-1].cell[header[-1].first];
    if (is_alone(header + 1))
        rows = header[1].cell[header[1].first];
    return (name_means_to(rows) && name_means_from(columns)) || corner_says_by_columns(corner);
}

static bool all_sum_up(const double *sums, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(sums[i] - 1) > 0.02 && fabs(sums[i] - 100) > 2)
            return false;
    return true;
}

bool table_sums_only_by_rows(const Table *table)
{
    g_autofree double *rows = g_new0(double, table->row_count);
    g_autofree double *columns = g_new0(double, table->column_count);
    for (size_t from = 0; from < table->row_count; from++) {
        const Row *row = rows_get(&table->rows, from);
        if (row->starred)
            return true;
        for (size_t i = 0; i < row->count; i++) {
            rows[from] += row->value[i];
            columns[row->to[i]] += row->value[i];
        }
    }
    return all_sum_up(rows, table->row_count) && !all_sum_up(columns, table->column_count);
}
