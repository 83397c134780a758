/* A matrix in a sheet. */
#include "format/read/sample.h"
#include "format/sheet/lines.h"

#include <string.h>

typedef struct {
    const Source *source;
    const Layout *layout;
    Table *table;
    char separator;
    size_t left, right; /* the columns that are not empty lie in left <= j < right */
    size_t entries;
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
                               "This row starts to the left of the table; line it up.");
    return count == wanted ||
           source_fail(
               reader->source, row->line, error,
               "This row has %zu number%s where %s has %zu; give each row one for every column.",
               count - MIN(count, layout->first_column),
               count == layout->first_column + 1 ? "" : "s",
               layout->header ? "the header" : "the first", layout->width);
}

static bool falls_short(const Row *row)
{
    double sum = 0;
    for (size_t i = 0; i < row->count; i++)
        sum += row->value[i];
    return sum > 0.9 && sum < 1 - 1e-9;
}

/* A 0.00 may be a rounded 0.004, which matters only in a row that falls a little short of 1. */
static void drop_zeros(Row *row)
{
    bool short_row = falls_short(row);
    size_t count = row->count;
    row->count = 0;
    for (size_t i = 0; i < count; i++) {
        TypedNumber entry = row_entry(row, i);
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
        TypedNumber entry;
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
    return true;
}

/* The end of a name that needs no unquoting or trimming, or NULL. */
static const char *scan_name(const char *at, char separator, Field *name)
{
    bool quoted = *at == '"';
    const char stops[] = {separator, '\t', '"', '\r', '\n', '\0'};
    *name = (Field){at + quoted, strcspn(at + quoted, quoted ? "\"\r\n" : stops), quoted};
    const char *end = name->text + name->length;
    if (quoted)
        return *end == '"' ? end + 1 : NULL;
    return g_ascii_isalnum(*at) && g_ascii_isgraph(end[-1]) ? end : NULL;
}

/* The quick way through a line of plain decimals. Gives the next line, or NULL for any other. */
static const char *scan_row(Reader *reader, const char *at, Field *name)
{
    const Layout *layout = reader->layout;
    const char *end = reader->source->text + reader->source->length;
    if (layout->first_column > layout->named_rows ||
        (layout->named_rows && !(at = scan_name(at, reader->separator, name))))
        return NULL;
    Row *row = &reader->scratch;
    row->count = 0;
    for (State j = 0; j < layout->width; j++) {
        if ((j > 0 || layout->named_rows) && !(at = after_separator(at, reader->separator)))
            return NULL;
        TypedNumber entry;
        if (at[0] == '0' && at[1] == reader->separator)
            at++;
        else if (!(at = entry_scan(&reader->table->rows.pool, at, end, &entry)))
            return NULL;
        else if (entry.value != 0)
            row_append(row, j, entry);
    }
    if (!after_line_feed(at) || (row->count < layout->width && falls_short(row)))
        return NULL;
    reader->left = 0;
    reader->right = layout->width;
    return after_line_feed(at);
}

static bool check_entries(size_t entries, GError **error)
{
    return entries <= DENSE_MAX_CELLS ||
           fail(error, ERROR_LIMIT, "The table is past the limit of %s numbers.",
                number_grouped(DENSE_MAX_CELLS).text);
}

static bool keep_row(Reader *reader, const Field *name, GError **error)
{
    Table *table = reader->table;
    *rows_edit(&table->rows, table->row_count++) =
        row_copy_to_pool(&table->rows.pool, &reader->scratch);
    if (reader->layout->named_rows)
        g_ptr_array_add(table->row_names, field_name(name));
    reader->entries += reader->scratch.count;
    return (draft_check_size(table->row_count, error) && check_entries(reader->entries, error)) ||
           source_blame(reader->source, 0, error);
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
    return filled == 1 && reader->separator != ' ' &&
           reader->table->row_count >= reader->layout->width;
}

static bool read_rows(Reader *reader, Sheet *sheet, size_t first_line, GError **error)
{
    const Table *table = reader->table;
    while (source_advance(reader->source, table->row_count, sheet_rest(sheet), error)) {
        Field name = {0};
        const char *next = table->row_count > 0 ? scan_row(reader, sheet_rest(sheet), &name) : NULL;
        if (next) {
            sheet_pass_lines(sheet, 1, next);
        } else {
            SheetRow row;
            if (!sheet_next(sheet, &row, error))
                return source_blame(reader->source, 0, error);
            if (row.count == 0)
                return true;
            if (row.line < first_line || is_footnote(reader, &row))
                continue;
            if (!check_width(reader, &row, error) || !read_numbers(reader, &row, error))
                return false;
            name = row.fields[reader->layout->first_column - reader->layout->named_rows];
        }
        if (!keep_row(reader, &name, error))
            return false;
    }
    return false;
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

static char *find_title(const Sample *sample, const Layout *layout)
{
    for (const SampleRow *row = sample->row; row < sample->row + layout->first_row; row++) {
        const char *first = row->cell[row->first];
        if (row != layout->header && sample->separator != ' ' && !g_str_has_prefix(first, "sep="))
            return g_strdup(first);
    }
    return NULL;
}

bool matrix_read(const Source *source, const Sample *sample, const Layout *layout, Table *table,
                 GError **error)
{
    const SampleRow *first = &sample->row[MIN(layout->first_row, sample->count - 1)];
    if (layout->width == 0 || layout->first_row == sample->count ||
        (first->numbers == 0 && !layout->header))
        return source_fail(source, first->line, error,
                           "Found no matrix, no list of edges and no lines such as a -> b 0.5; "
                           "markovlab(5) describes the formats.");
    table->title = find_title(sample, layout);
    table->column_count = layout->width;
    if (layout->named_rows)
        table->row_names = g_ptr_array_new_with_free_func(g_free);
    if (layout->header) {
        table->column_names = g_ptr_array_new_with_free_func(g_free);
        for (size_t j = 0; j < layout->width; j++)
            g_ptr_array_add(table->column_names,
                            g_strdup(layout->header->cell[layout->first_name + j]));
    }

    g_autoptr(Sheet) sheet = sample_sheet(sample, source);
    Reader reader = {source, layout, table, sample->separator, .left = SIZE_MAX};
    bool done = read_rows(&reader, sheet, first->line, error);
    row_clear(&reader.scratch);
    if (done && !layout->header)
        drop_margins(&reader);
    return done;
}
