/* A matrix in a sheet. */
#include "format/read/sample.h"

#include <string.h>

typedef struct {
    const Source *source;
    const Layout *layout;
    Table *table;
    bool aligned;       /* separated by blanks, so no cell is empty */
    size_t left, right; /* the columns that are not empty lie in left <= j < right */
    Row scratch;
} Reader;

static bool is_zero(const Field *field)
{
    return (field->length == 1 && *field->text == '0') ||
           (field->length == 3 && memcmp(field->text, "0.0", 3) == 0);
}

static bool check_width(const Reader *reader, const SheetRow *row, GError **error)
{
    const Layout *layout = reader->layout;
    size_t count = row->count, wanted = layout->first_column + layout->width;
    while (count > wanted && row->fields[count - 1].length == 0)
        count--;
    for (size_t i = 0; i + layout->named_rows < layout->first_column && i < count; i++)
        if (row->fields[i].length > 0)
            return source_fail(reader->source, row->line, error,
                               "this row starts to the left of the table; line it up");
    return count == wanted ||
           source_fail(
               reader->source, row->line, error,
               "this row has %zu numbers where %s has %zu; give each row one for every column",
               count - MIN(count, layout->first_column),
               layout->header ? "the header" : "the first", layout->width);
}

/* A 0.00 may be a rounded 0.004, which matters only in a row that falls a little short of 1. */
static void drop_zeros(Row *row)
{
    double sum = 0;
    for (size_t i = 0; i < row->count; i++)
        sum += row->value[i];
    bool short_row = sum > 0.9 && sum < 1 - 1e-9;
    size_t count = row->count;
    row->count = 0;
    for (size_t i = 0; i < count; i++) {
        Entry entry = row_entry(row, i);
        if (entry.value != 0 || (short_row && entry.typed && number_rounding(entry.typed) < 0.01))
            row_append(row, row->to[i], entry);
    }
}

static bool read_numbers(Reader *reader, const SheetRow *row, GError **error)
{
    Table *table = reader->table;
    const Field *fields = row->fields + reader->layout->first_column;
    Row *scratch = &reader->scratch;
    bool zeros = false;
    scratch->count = 0;
    for (size_t j = 0; j < reader->layout->width; j++) {
        const Field *field = &fields[j];
        if (field->length == 0)
            continue;
        reader->left = MIN(reader->left, j);
        reader->right = MAX(reader->right, j + 1);
        if (field->length <= 3 && (is_zero(field) || cell_is_void(field->text, field->length)))
            continue;
        Entry entry;
        if (!entry_parse(&table->rows.pool, field->text, field->length, DIGITS_AS_PRINTED, &entry,
                         error)) {
            g_prefix_error(error, "column %zu: ", j + reader->layout->first_column + 1);
            return source_blame(reader->source, row->line, error);
        }
        zeros |= entry.value == 0;
        row_append(scratch, (State)j, entry);
    }
    if (zeros)
        drop_zeros(scratch);
    *rows_edit(&table->rows, table->row_count++) = row_copy(scratch, scratch->count);
    return true;
}

/* Words alone in the first cell, under a table that is complete. */
static bool is_footnote(const Reader *reader, const SheetRow *row)
{
    if (reader->table->row_count < MAX(reader->right, 2))
        return false;
    size_t filled = 0;
    for (size_t i = 0; i < row->count && filled < 2; i++) {
        const Field *field = &row->fields[i];
        if (number_is_written(field->text, field->length))
            return false;
        filled += field->length > 0;
    }
    return filled == 1 && !reader->aligned && reader->table->row_count >= reader->layout->width;
}

static bool read_rows(Reader *reader, Sheet *sheet, size_t first_line, GError **error)
{
    const Layout *layout = reader->layout;
    for (SheetRow row;;) {
        if (!sheet_next(sheet, &row, error))
            return source_blame(reader->source, 0, error);
        if (row.count == 0)
            return true;
        if (row.line < first_line || is_footnote(reader, &row))
            continue;
        if (!draft_check_size(reader->table->row_count + 1, error))
            return source_blame(reader->source, row.line, error);
        if (!source_advance(reader->source, row.line, row.fields->text, error) ||
            !check_width(reader, &row, error) || !read_numbers(reader, &row, error))
            return false;
        if (layout->named_rows)
            g_ptr_array_add(reader->table->row_names,
                            field_name(&row.fields[layout->first_column - 1]));
    }
}

/* Without a header, empty columns at either side are margins unless a square needs them. */
static void drop_margins(const Reader *reader)
{
    Table *table = reader->table;
    size_t rows = table->row_count;
    if (reader->right <= rows && rows <= table->column_count) {
        table->column_count = rows;
        return;
    }
    table->column_count = reader->right - MIN(reader->left, reader->right);
    for (size_t i = 0; i < rows && reader->left > 0; i++) {
        Row *row = rows_edit(&table->rows, i);
        for (size_t e = 0; e < row->count; e++)
            row->to[e] -= (State)reader->left;
    }
}

static bool read_titles(const Source *source, const Sample *sample, const Layout *layout,
                        Table *table, GError **error)
{
    for (const SampleRow *row = sample->row; row < sample->row + layout->first_row; row++) {
        const char *first = row->cell[row->first];
        if (row->extent == 2 && cell_is_number(first) && strcmp(row->cell[1], "*") == 0)
            return source_fail(source, row->line, error,
                               "a common factor is not read; print the matrix with format long g");
        if (row != layout->header && !table->title && sample->separator != ' ' &&
            !g_str_has_prefix(first, "sep="))
            table->title = g_strdup(first);
    }
    return true;
}

bool matrix_read(const Source *source, const Sample *sample, const Layout *layout, Table *table,
                 GError **error)
{
    const SampleRow *first = &sample->row[MIN(layout->first_row, sample->count - 1)];
    if (layout->width == 0 || layout->first_row == sample->count ||
        (first->numbers == 0 && !layout->header))
        return source_fail(source, first->line, error,
                           "found no matrix, no list of edges and no lines such as a -> b 0.5; "
                           "markovlab(5) describes the formats");
    if (!read_titles(source, sample, layout, table, error))
        return false;
    table->column_count = layout->width;
    if (layout->named_rows)
        table->row_names = g_ptr_array_new_with_free_func(g_free);
    if (layout->header) {
        table->column_names = g_ptr_array_new_with_free_func(g_free);
        for (size_t j = 0; j < layout->width; j++)
            g_ptr_array_add(table->column_names,
                            g_strdup(layout->header->cell[layout->first_name + j]));
    }

    g_autoptr(Sheet) sheet = sheet_new_separated(source->text, source->length, sample->separator);
    Reader reader = {source, layout, table, .aligned = sample->separator == ' ', .left = SIZE_MAX};
    bool done = read_rows(&reader, sheet, first->line, error);
    row_clear(&reader.scratch);
    if (done && !layout->header)
        drop_margins(&reader);
    return done;
}
