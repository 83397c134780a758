/* Chooses the reader for a text. */
#include "format/read/sample.h"
#include "format/sheet/separator.h"

#include <string.h>

#define MAX_REMARKS 8u /* of a row, that are searched for its name */

void contents_clear(Contents *contents)
{
    g_clear_pointer(&contents->draft, draft_free);
    table_clear(&contents->table);
}

/* Whether the sheet cannot be a matrix, having a name where a number would be. */
static bool ends_in_named_edge(const Sample *sample, const Layout *layout)
{
    const SampleRow *last = &sample->row[sample->count - 1];
    return last->words > layout->named_rows || (last->words > 0 && !last->opens_with_word);
}

/* MATLAB prints "1.0e-03 *" above a matrix of small numbers. */
static bool check_factor(const Source *source, const Sample *sample, GError **error)
{
    for (const SampleRow *row = sample->row; row < sample->row + MIN(sample->count, 2); row++)
        if (row->extent == 2 && cell_is_number(row->cell[0]) && strcmp(row->cell[1], "*") == 0)
            return source_fail(source, row->line, error,
                               "A common factor is not read; print the matrix with format long g.");
    return true;
}

static bool read_sheet(const Source *source, Sample *sample, ReadFormat format, bool square,
                       Contents *contents, GError **error)
{
    if (!sample_take(sample, source, error) || !check_factor(source, sample, error))
        return false;
    Layout layout = layout_find(sample, source, square);
    bool may_be_edges = square || ends_in_named_edge(sample, &layout);
    if (format == READ_EDGES ||
        (format == READ_AUTO && may_be_edges && edges_recognized(sample, &layout)))
        return (contents->draft = edges_read(source, sample, &contents->unweighted, error));
    if (!matrix_read(source, sample, &layout, &contents->table, error))
        return false;
    if (square)
        table_drop_totals(&contents->table, source);
    return !square || table_check_grouping(&contents->table, sample->separator, error) ||
           source_blame(source, 0, error);
}

/* The column of a word that follows a number, in the last row that has one, or 0. */
static size_t find_remarks(const Sample *sample)
{
    for (size_t i = sample->count; i-- > 0;) {
        const SampleRow *row = &sample->row[i];
        bool after_number = false;
        for (size_t j = row->first + 1; j < row->extent; j++) {
            if (cell_is_number(row->cell[j]))
                after_number = true;
            else if (after_number && !cell_is_void(row->cell[j], strlen(row->cell[j])))
                return j;
        }
    }
    return 0;
}

static bool is_square(const Table *table)
{
    return table->row_count == table->column_count;
}

/* Whether a cell from that column on is a name from the header, and so the name of its row. */
static bool names_rows(const Sample *sample, size_t column, const GPtrArray *names)
{
    for (const SampleRow *row = sample->row; names && row < sample->row + sample->count; row++) {
        for (size_t j = column; j < MIN(row->extent, column + MAX_REMARKS) && row->numbers > 0;
             j++) {
            g_autofree char *cell = name_fold(row->cell[j]);
            for (guint i = 0; i < names->len; i++) {
                g_autofree char *name = name_fold(names->pdata[i]);
                if (strcmp(cell, name) == 0)
                    return true;
            }
        }
    }
    return false;
}

/* Replaces the contents if the sheet is a square table with remarks to its right. */
static bool read_without_remarks(const Source *source, const Sample *whole, Contents *contents)
{
    g_auto(Sample) sample = {.separator = whole->separator, .columns = find_remarks(whole)};
    g_auto(Contents) trimmed = {0};
    if (sample.columns == 0 || !read_sheet(source, &sample, READ_MATRIX, true, &trimmed, NULL) ||
        !is_square(&trimmed.table) || trimmed.table.row_count < 2 ||
        (!trimmed.table.row_names && names_rows(whole, sample.columns, trimmed.table.column_names)))
        return false;
    contents_clear(contents);
    *contents = trimmed;
    trimmed = (Contents){0};
    progress_notice(source->progress, "%s: The remarks from column %zu on are left out.",
                    source->name, sample.columns + 1);
    return true;
}

static bool read_any_sheet(const Source *source, ReadFormat format, bool square, Contents *contents,
                           GError **error)
{
    g_auto(Sample) sample = {.separator = separator_guess(source->text, source->length, true)};
    bool done = read_sheet(source, &sample, format, square, contents, error);
    if (done && (!square || is_square(&contents->table)))
        return true;
    if (format != READ_EDGES && read_without_remarks(source, &sample, contents)) {
        done = true;
    } else if (!done && sample.separator == '\t') {
        /* Tabs that only line columns up make rows of uneven length; then any blanks separate. */
        g_auto(Sample) aligned = {.separator = ' '};
        contents_clear(contents);
        done = read_sheet(source, &aligned, format, square, contents, NULL);
    }
    if (done)
        g_clear_error(error);
    return done;
}

bool contents_read(const Source *source, ReadFormat format, bool square, Contents *contents,
                   GError **error)
{
    progress_begin(source->progress, "Reading");
    if (format == READ_MATRIX_MARKET ||
        (format == READ_AUTO && g_str_has_suffix(source->name, ".mtx")) ||
        (format != READ_CHAIN && market_recognized(source))) {
        bool done = market_read(source, &contents->table, error);
        contents->unweighted = contents->table.unweighted;
        return done;
    }
    if (format == READ_CHAIN || (format == READ_AUTO && statements_recognized(source)))
        return (contents->draft = statements_read(source, error));

    static bool (*const rewriters[])(const Source *, GString **, GError **) = {
        console_rewrite, brackets_rewrite, latex_rewrite};
    g_autoptr(GString) csv = NULL;
    for (size_t i = 0; format != READ_EDGES && !csv && i < G_N_ELEMENTS(rewriters); i++)
        if (!rewriters[i](source, &csv, error))
            return false;
    if (!csv)
        return read_any_sheet(source, format, square, contents, error);
    Source rewritten = {csv->str, csv->len, source->name, true, source->progress};
    g_auto(Sample) sample = {.separator = ','};
    return read_sheet(&rewritten, &sample, READ_MATRIX, square, contents, error);
}
