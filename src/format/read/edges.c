/* A list of edges: from, to and perhaps a weight on each line. */
#include "chain/store/triplets.h"
#include "format/read/sample.h"
#include "format/sheet/lines.h"

#define BATCH 32u

typedef struct {
    const char *text;
    size_t length;
    State *successor; /* if it is the prefix and a number */
} Name;

typedef struct {
    Name from, to;
    TypedNumber entry;
} Edge;

typedef struct {
    Draft *draft;
    Triplets *triplets;
    EdgeColumns columns;
    bool weighted;
    size_t gap_line; /* the first whose weight is an empty cell, or 0 */
    char separator;
    const char *end;

    /* Large lists mostly name their states 17 or page17. Those are found by number, not by hash. */
    const char *prefix;
    size_t prefix_length;
    State *successor; /* by number: the state plus 1, or 0 */
    size_t numbers;
} Reader;

/* The weight in what NetworkX writes after an edge: {} or {'weight': 0.5}. */
static bool find_attribute(const SheetRow *row, Field *weight, GError **error)
{
    *weight = (Field){0};
    for (size_t i = 2; i + 1 < row->count; i++)
        if (g_strstr_len(row->fields[i].text, (gssize)row->fields[i].length, "'weight':")) {
            *weight = row->fields[i + 1];
            weight->length -= weight->length > 0;
            return true;
        }
    return row->fields[2].length == 2 ||
           fail(error, ERROR_INPUT, "This edge's data has no 'weight'.");
}

/* In the weight's place, #DIV/0! is what a spreadsheet left of a number. */
static bool is_void(const Field *field, bool is_weight)
{
    return field->length == 0 ||
           (*field->text == '#' && (!is_weight || field->length == 1 || field->text[1] == ' '));
}

static bool find_weight(const Reader *reader, const SheetRow *row, Field *weight, GError **error)
{
    const EdgeColumns *columns = &reader->columns;
    *weight = columns->weight < row->count ? row->fields[columns->weight] : (Field){0};
    if (weight->length > 0 && *weight->text == '{')
        return find_attribute(row, weight, error);
    size_t count = row->count;
    while (count > 2 && is_void(&row->fields[count - 1], count - 1 == columns->weight))
        count--;
    if (columns->weight >= count)
        *weight = (Field){0};
    return (count > MAX(columns->from, columns->to) && count <= columns->count) ||
           fail(error, ERROR_INPUT,
                "An edge is FROM TO or FROM TO WEIGHT, and this line has %zu part%s; put quotes "
                "around a name that has spaces.",
                count, count == 1 ? "" : "s");
}

/* Where the text is the prefix and a small number: the end of that, with its entry in *successor.
 */
static inline const char *scan_numbered(const Reader *reader, const char *text, const char *end,
                                        State **successor)
{
    for (size_t i = 0; i < reader->prefix_length; i++)
        if (text == end || *text++ != reader->prefix[i])
            return NULL;
    guint64 number;
    end = number_scan_whole(text, end, &number);
    if (!end || number >= reader->numbers)
        return NULL;
    *successor = &reader->successor[number];
    return end;
}

static Name name_of(const Reader *reader, const Field *field)
{
    const char *end = field->text + field->length;
    State *successor = NULL;
    bool numbered = scan_numbered(reader, field->text, end, &successor) == end;
    return (Name){field->text, field->length, numbered ? successor : NULL};
}

static inline State find_state(Reader *reader, const Name *name, GError **error)
{
    if (name->successor && *name->successor)
        return *name->successor - 1;
    Draft *draft = reader->draft;
    if (!name->successor)
        return draft_intern(draft, name->text, name->length, error);
    if (!draft_check_size((guint64)draft_size(draft) + 1, error))
        return NO_STATE;
    *name->successor = names_append(&draft->names, name->text, name->length) + 1;
    return *name->successor - 1;
}

static inline bool add_edge(Reader *reader, const Edge *edge, GError **error)
{
    State from = find_state(reader, &edge->from, error);
    State to = from == NO_STATE ? from : find_state(reader, &edge->to, error);
    return to != NO_STATE && triplets_add(reader->triplets, from, to, edge->entry, error);
}

static bool read_edge(Reader *reader, const SheetRow *row, GError **error)
{
    Field weight;
    if (!find_weight(reader, row, &weight, error))
        return false;
    Edge edge = {name_of(reader, &row->fields[reader->columns.from]),
                 name_of(reader, &row->fields[reader->columns.to]),
                 {.value = 1}};
    reader->weighted |= weight.length > 0;
    size_t column = reader->columns.weight;
    if (!reader->gap_line && column < row->count && row->fields[column].length == 0)
        reader->gap_line = row->line;
    return (weight.length == 0 || entry_parse(&reader->draft->rows.pool, weight.text, weight.length,
                                              DIGITS_AS_PRINTED, &edge.entry, error)) &&
           add_edge(reader, &edge, error);
}

/* The quick way through plain lines. Each of these gives the end of what it read, or NULL. */

static inline const char *scan_name(const Reader *reader, const char *text, Name *name)
{
    name->text = text;
    const char *end = scan_numbered(reader, text, reader->end, &name->successor);
    if (end && (*end == reader->separator || *end == '\n' || *end == '\r')) {
        __builtin_prefetch(name->successor);
        name->length = (size_t)(end - text);
        return end;
    }
    for (end = text; (signed char)*end > '"' && *end != reader->separator;)
        end++;
    *name = (Name){text, (size_t)(end - text), NULL};
    if (end == text || *text == '#' || *text == '%' || !*end || name->length > DRAFT_MAX_NAME_BYTES)
        return NULL;
    names_prefetch(reader->draft->names, text, name->length);
    return end;
}

static inline const char *scan_edge(Reader *reader, const char *at, Edge *edge)
{
    at = scan_name(reader, at, &edge->from);
    at = at ? after_separator(at, reader->separator) : NULL;
    at = at ? scan_name(reader, at, &edge->to) : NULL;
    edge->entry = (TypedNumber){.value = 1};
    const char *weight = at ? after_separator(at, reader->separator) : NULL;
    if (weight)
        at = entry_scan(&reader->draft->rows.pool, weight, reader->end, &edge->entry);
    at = at ? after_line_feed(at) : NULL;
    reader->weighted |= at && weight;
    return at;
}

/* Scans a batch before it looks any name up, so that the waits for memory overlap. */
static bool read_plain_edges(Reader *reader, Sheet *sheet, size_t *count, GError **error)
{
    Edge batch[BATCH];
    const char *at = sheet_rest(sheet);
    size_t scanned = 0;
    for (const char *next; scanned < BATCH && (next = scan_edge(reader, at, &batch[scanned]));
         scanned++)
        at = next;
    sheet_pass_lines(sheet, scanned, at);
    *count = scanned;
    for (size_t i = 0; i < scanned; i++)
        if (!add_edge(reader, &batch[i], error))
            return false;
    return true;
}

static bool read_edges(Reader *reader, const Source *source, const Sample *sample, GError **error)
{
    g_autoptr(Sheet) sheet = sample_sheet(sample, source);
    bool guessed = false;
    size_t first = edges_find_first(sample, &reader->columns, &guessed);
    const EdgeColumns *columns = &reader->columns;
    bool usual = columns->from == 0 && columns->to == 1 && columns->weight == 2;
    for (size_t index = 0; source_advance(source, index, sheet_rest(sheet), error); index++) {
        size_t plain = 0;
        if (usual && index > first && !read_plain_edges(reader, sheet, &plain, error))
            return source_blame(source, 0, error);
        if (plain > 0)
            continue;
        SheetRow row;
        if (!sheet_next(sheet, &row, error))
            return source_blame(source, 0, error);
        if (row.count == 0 && guessed)
            progress_notice(
                source->progress,
                "%s: The edges start on line %zu; what is above was taken as a heading.",
                source->name, sample->row[first].line);
        if (row.count == 0)
            return true;
        if (index >= first && !read_edge(reader, &row, error))
            return source_blame(source, row.line, error);
    }
    return false;
}

static bool check_gaps(const Reader *reader, const Source *source, GError **error)
{
    return !reader->weighted || reader->gap_line == 0 ||
           source_fail(source, reader->gap_line, error,
                       "This edge's weight is empty, though others have one. Fill it in.");
}

/* A little more than the lines, judged by a stretch in the middle. */
static size_t guess_edges(const Source *source)
{
    size_t stretch = MIN(source->length / 2, 4096), lines = 0;
    for (size_t i = 0; i < stretch; i++)
        lines += source->text[source->length / 2 + i] == '\n';
    return source->length / MAX(stretch, 1) * lines * 9 / 8;
}

Draft *edges_read(const Source *source, const Sample *sample, bool *unweighted, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    g_auto(Triplets) triplets = {.expected = guess_edges(source)};
    size_t numbers = MIN(source->length / 4, DRAFT_MAX_STATES);
    g_autofree State *successor = g_new0(State, numbers);
    const char *typical = sample->row[sample->count - 1].cell[0];
    Reader reader = {draft,
                     &triplets,
                     .separator = sample->separator,
                     .end = source->text + source->length,
                     .prefix = typical,
                     .prefix_length = MIN(strspn(typical, G_CSET_a_2_z G_CSET_A_2_Z "_"), 64),
                     .successor = successor,
                     .numbers = numbers};
    if (!read_edges(&reader, source, sample, error) || !check_gaps(&reader, source, error))
        return NULL;
    names_index(draft->names);
    triplets_into_rows(&triplets, draft_size(draft), &draft->rows);
    *unweighted = !reader.weighted;
    return g_steal_pointer(&draft);
}
