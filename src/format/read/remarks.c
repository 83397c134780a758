/* Words to the right of a matrix: remarks, or the names of its rows. */
#include "format/read/matrix.h"

#define MAX_REMARKS 8u /* of a row, that are searched for its name */

/* The column of the row's first word that follows a number, or 0. */
static size_t word_after_number(const SampleRow *row)
{
    bool after_number = false;
    for (size_t j = row->first; j < row->extent && row->words > row->opens_with_word; j++) {
        if (after_number && cell_is_word(row->cell[j]))
            return j;
        after_number |= cell_is_number(row->cell[j]);
    }
    return 0;
}

size_t remarks_find(const Sample *sample)
{
    size_t column = 0;
    for (size_t i = sample->count; column == 0 && i-- > 0;)
        column = word_after_number(&sample->row[i]);
    for (size_t i = 0; i < sample->count; i++)
        if (cell_is_number(sample_cell(&sample->row[i], column)))
            return 0;
    return column;
}

bool remarks_are_apart(const Sample *trimmed, const Sample *whole, const Source *source,
                       const MatrixLayout *layout)
{
    size_t rows = 0, extent = 0;
    const SampleRow *header = layout->header ? sample_row_at(whole, layout->header->line) : NULL;
    const char *heading = header ? sample_cell(header, layout->first_name + layout->width) : "";
    for (size_t i = layout->first_row; i < trimmed->count; i++) {
        const SampleRow *row = &trimmed->row[i];
        if (names_are_alike(row->cell[row->first], heading))
            return false;
        rows += row->numbers > 0;
        extent = MAX(extent, row->extent);
    }
    if (!trimmed->whole)
        rows = sample_count_rows(trimmed, source) - layout->first_row;
    return rows > 1 && ((header && layout->named_rows) || rows == layout->width ||
                        rows + layout->first_column == extent);
}

/* Whether every row ends there, in a word of its own. */
static bool labels_each_row(const Sample *whole, size_t first_line, size_t column)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const SampleRow *row = whole->row; row < whole->row + whole->count; row++)
        if (row->line >= first_line && row->numbers > 0 &&
            (row->extent != column + 1 || *row->cell[column] == '#' ||
             !g_hash_table_add(seen, row->cell[column])))
            return false;
    return true;
}

size_t remarks_find_names(const Sample *trimmed, const Sample *whole, const MatrixLayout *layout)
{
    if (layout->named_rows || layout->first_row == trimmed->count)
        return 0;
    size_t first = trimmed->columns, first_line = trimmed->row[layout->first_row].line;
    if (!layout->header)
        return labels_each_row(whole, first_line, first) ? first : 0;
    for (size_t column = first; column < first + MAX_REMARKS; column++)
        for (const SampleRow *row = whole->row; row < whole->row + whole->count; row++)
            if (row->line >= first_line &&
                sample_row_has(layout->header, layout->first_name, sample_cell(row, column)))
                return column;
    return 0;
}
