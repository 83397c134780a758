/* The table of readers. A text is read once, by one of them. */
#include "format/read/readers.h"

#include "base/argument.h"
#include "format/sheet/lines.h"

#define LINES_BEFORE_FENCE 8u

#define SERVES(format) (1u << (format))

typedef struct {
    const char *name, *extensions;
    unsigned formats; /* that it may read when one is asked for */
    bool (*fits)(const Source *source);
    bool (*read)(const Source *source, Contents *contents, GError **error);
} Reader;

static bool chain_read(const Source *source, Contents *contents, GError **error)
{
    contents->directed = contents->literal = true;
    return (contents->draft = statements_read(source, error));
}

/* Each notation has a mark of its own, so the order matters only where one can quote another. */
static const Reader readers[] = {
    {"Matrix Market", ".mtx", SERVES(READ_MATRIX_MARKET) | SERVES(READ_MATRIX) | SERVES(READ_EDGES),
     market_fits, market_read},
    {"JSON", ".json", SERVES(READ_JSON) | SERVES(READ_MATRIX) | SERVES(READ_EDGES), json_fits,
     json_read},
    {"a foreign format", "", SERVES(READ_MATRIX) | SERVES(READ_EDGES), foreign_fits, foreign_read},
    {"arrows", "", SERVES(READ_EDGES), arrows_fit, arrows_read},
    {"statements", ".chain", SERVES(READ_CHAIN), statements_fit, chain_read},
    {"a printed matrix", "", SERVES(READ_MATRIX), console_fits, console_read},
    {"brackets", "", SERVES(READ_MATRIX), brackets_fit, brackets_read},
    {"LaTeX", ".tex", SERVES(READ_MATRIX), latex_fits, latex_read},
    {"cells", ".csv .tsv .tra .edges .edgelist", SERVES(READ_MATRIX) | SERVES(READ_EDGES),
     cells_fit, cells_read},
};

static const Reader *const cells = &readers[G_N_ELEMENTS(readers) - 1];

bool read_format_named(const char *name, ReadFormat *format, GError **error)
{
    static const char *const names[] = {"auto",  "chain",    "matrix", "edges", "mtx",
                                        "json",  "csv",      "tsv",    "latex", "table",
                                        "links", "edgelist", NULL};
    static const ReadFormat formats[] = {READ_AUTO,          READ_CHAIN,  READ_MATRIX, READ_EDGES,
                                         READ_MATRIX_MARKET, READ_JSON,   READ_MATRIX, READ_MATRIX,
                                         READ_MATRIX,        READ_MATRIX, READ_EDGES,  READ_EDGES};
    guint index = 0;
    if (!argument_choice("--from", name, names, &index, error))
        return false;
    if (name)
        *format = formats[index];
    return true;
}

void contents_clear(Contents *contents)
{
    g_clear_pointer(&contents->draft, draft_free);
    table_clear(&contents->table);
}

bool has_extension(const char *name, const char *extensions)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".gz"))
        *strrchr(lower, '.') = '\0';
    g_auto(GStrv) list = g_strsplit(extensions, " ", -1);
    const char *extension = strrchr(lower, '.');
    return extension && g_strv_contains((const char *const *)list, extension);
}

static const Reader *reader_of_name(const char *name)
{
    for (const Reader *reader = readers; reader <= cells; reader++)
        if (has_extension(name, reader->extensions))
            return reader;
    return NULL;
}

static const Reader *choose(const Source *source)
{
    ReadFormat format = source->options.format;
    const Reader *last = NULL;
    for (const Reader *reader = readers; reader <= cells; reader++) {
        if (format != READ_AUTO && !(reader->formats & SERVES(format)))
            continue;
        if (reader != cells && reader->fits(source))
            return reader;
        last = reader;
    }
    const Reader *named = format == READ_AUTO ? reader_of_name(source->name) : NULL;
    return named && named != cells && !cells_fit(source) ? named : last;
}

static bool is_fence(const Lines *lines)
{
    return g_str_has_prefix(lines->text, "```");
}

/* Blanks out Markdown's fences, and the sentences outside them, in a copy of the text. The caller
 * frees it; it is NULL where there is no fence. */
static char *remove_fences(Source *source)
{
    Lines lines = lines_of(source->text, source->length);
    do {
        if (lines.number == LINES_BEFORE_FENCE || !lines_next(&lines))
            return NULL;
    } while (!is_fence(&lines));
    char *copy = g_strndup(source->text, source->length);
    bool inside = false;
    for (lines = lines_of(source->text, source->length); lines_next(&lines);) {
        inside ^= is_fence(&lines);
        if (is_fence(&lines) ||
            (!inside && line_length(&lines) > 0 && strchr(".:!?", lines.end[-1])))
            memset(copy + (lines.text - source->text), ' ', line_length(&lines));
    }
    source->text = copy;
    return copy;
}

bool contents_read(const Source *source, Contents *contents, GError **error)
{
    progress_begin(source->progress, "Reading");
    Source bare = *source;
    G_GNUC_UNUSED g_autofree char *copy = remove_fences(&bare);
    const Reader *reader = choose(&bare);
    if (!reader->read(&bare, contents, error))
        return false;
    contents->unweighted |= contents->table.unweighted;
    bool edges = contents->directed && !contents->literal;
    return edges || source->any_matrix || !(source->options.weight || source->options.undirected) ||
           source_fail(source, 0, error,
                       "This is read as %s, and only a list of edges can be undirected or have a "
                       "column of weights.",
                       reader == cells ? "a matrix" : reader->name);
}

bool readers_claim_name(const char *name)
{
    return reader_of_name(name);
}

bool readers_claim_text(const Source *source)
{
    Source bare = *source;
    G_GNUC_UNUSED g_autofree char *copy = remove_fences(&bare);
    return choose(&bare)->fits(&bare);
}
