/* Chooses the reader for a text. */
#include "format/read/sample.h"
#include "format/read/separator.h"

void contents_clear(Contents *contents)
{
    g_clear_pointer(&contents->draft, draft_free);
    table_clear(&contents->table);
}

bool source_blame(const Source *source, size_t line, GError **error)
{
    if (line == 0)
        g_prefix_error(error, "%s: ", source->name);
    else
        g_prefix_error(error, source->rewritten ? "%s: row %zu: " : "%s:%zu: ", source->name, line);
    return false;
}

static bool all_numbers(const Sample *sample)
{
    return sample->row[sample->count - 1].words == 0;
}

static bool read_sheet(const Source *source, char separator, ReadFormat format, bool square,
                       Contents *contents, GError **error)
{
    g_auto(Sample) sample = {0};
    if (!sample_take(&sample, source, separator, error))
        return false;
    Layout layout = layout_find(&sample, source, square);
    bool may_be_edges = square || (!all_numbers(&sample) && !layout.named_rows);
    if (format == READ_EDGES ||
        (format == READ_AUTO && may_be_edges && edges_recognized(&sample, &layout)))
        return (contents->draft = edges_read(source, &sample, &contents->unweighted, error));
    return matrix_read(source, &sample, &layout, &contents->table, error);
}

/* Tabs that only line columns up make rows of uneven length; then any blanks separate. */
static bool read_any_sheet(const Source *source, ReadFormat format, bool square, Contents *contents,
                           GError **error)
{
    char separator = separator_guess(source->text, source->length);
    if (read_sheet(source, separator, format, square, contents, error))
        return true;
    contents_clear(contents);
    if (separator != '\t' || !read_sheet(source, ' ', format, square, contents, NULL))
        return false;
    g_clear_error(error);
    return true;
}

bool contents_read(const Source *source, ReadFormat format, bool square, Contents *contents,
                   GError **error)
{
    progress_begin(source->progress, "Reading");
    if (format == READ_MATRIX_MARKET || (format != READ_CHAIN && market_recognized(source))) {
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
    return read_sheet(&rewritten, ',', READ_MATRIX, square, contents, error);
}
