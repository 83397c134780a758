#include "format/read.h"

#include "base/argument.h"
#include "base/file.h"
#include "format/read/readers.h"

static const ReadOptions default_options;

bool read_format_named(const char *name, ReadFormat *format, GError **error)
{
    static const char *const names[] = {"auto", "chain", "matrix", "edges", "mtx",      "csv",
                                        "tsv",  "latex", "table",  "links", "edgelist", NULL};
    static const ReadFormat formats[] = {READ_AUTO,          READ_CHAIN,  READ_MATRIX, READ_EDGES,
                                         READ_MATRIX_MARKET, READ_MATRIX, READ_MATRIX, READ_MATRIX,
                                         READ_MATRIX,        READ_EDGES,  READ_EDGES};
    guint index = 0;
    if (!argument_choice("--from", name, names, &index, error))
        return false;
    if (name)
        *format = formats[index];
    return true;
}

/* *weights tells whether the rows are to be taken as such. */
static Draft *read_raw(const Source *source, const ReadOptions *options, bool *weights,
                       GError **error)
{
    g_auto(Contents) contents = {0};
    if (!contents_read(source, options->format, true, &contents, error))
        return NULL;
    Draft *draft = contents.draft ? g_steal_pointer(&contents.draft)
                                  : table_to_draft(&contents.table, source, error);
    if (draft && options->transpose)
        draft_transpose(draft);
    *weights = options->normalize || contents.unweighted;
    return draft;
}

static Draft *read_raw_file(const char *path, const ReadOptions *options, bool *weights,
                            Progress *progress, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_text(path, options->encoding, error);
    if (!bytes)
        return NULL;
    Source source = {.name = file_display_name(path), .progress = progress};
    source.text = g_bytes_get_data(bytes, &source.length);
    if (source.length == 0)
        source.text = "";
    return read_raw(&source, options, weights, error);
}

Draft *read_draft_text(const char *text, size_t length, const char *name,
                       const ReadOptions *options, Progress *progress, GError **error)
{
    options = options ? options : &default_options;
    bool weights;
    Draft *draft =
        read_raw(&(Source){text, length, name, false, progress}, options, &weights, error);
    if (draft && weights && !options->raw)
        draft_normalize(draft);
    return draft;
}

Draft *read_draft(const char *path, const ReadOptions *options, Progress *progress, GError **error)
{
    options = options ? options : &default_options;
    bool weights;
    Draft *draft = read_raw_file(path, options, &weights, progress, error);
    if (draft && weights && !options->raw)
        draft_normalize(draft);
    return draft;
}

Chain *read_chain(const char *path, const ReadOptions *options, Progress *progress, GError **error)
{
    bool weights;
    g_autoptr(Draft) draft =
        read_raw_file(path, options ? options : &default_options, &weights, progress, error);
    if (!draft)
        return NULL;
    Chain *chain = (weights ? draft_build_weights : draft_build)(draft, progress, error);
    if (!chain)
        g_prefix_error(error, "%s: ", file_display_name(path));
    return chain;
}

/* Lines of two words each are links only if many of the words are both left and reached. */
static bool is_linked_up(const Draft *draft)
{
    g_autofree bool *passed = g_new0(bool, draft_size(draft));
    size_t passages = 0, sources = 0;
    for (State from = 0; from < draft_size(draft); from++) {
        const Row *row = draft_row(draft, from);
        sources += row->count > 0;
        for (size_t i = 0; i < row->count; i++) {
            State to = row->to[i];
            passages += !passed[to] && draft_row(draft, to)->count > 0;
            passed[to] = true;
        }
    }
    return passages > 1 && 2 * passages >= sources;
}

bool reads_as_chain(const char *text, size_t length)
{
    Source source = {.text = text, .length = length, .name = ""};
    if (market_recognized(&source) || g_str_has_prefix(text, "markovlab chain"))
        return true;
    bool links;
    g_autoptr(Draft) draft = read_raw(&source, &default_options, &links, NULL);
    if (!draft || draft_size(draft) == 0)
        return false;
    if (statements_recognized(&source) || draft_check_row(draft, 0, NULL) <= ROW_ROUNDED)
        return !links || is_linked_up(draft);
    return is_linked_up(draft);
}
