/* A list of edges: from, to and perhaps a weight on each line. */
#include "chain/store/triplets.h"
#include "format/read/lines.h"
#include "format/read/sample.h"

typedef struct {
    Draft *draft;
    Triplets *triplets;
    EdgeColumns columns;
    bool weighted;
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
           fail(error, ERROR_INPUT, "this edge's data has no 'weight'");
}

static bool find_weight(const Reader *reader, const SheetRow *row, Field *weight, GError **error)
{
    const EdgeColumns *columns = &reader->columns;
    *weight = columns->weight < row->count ? row->fields[columns->weight] : (Field){0};
    if (weight->length > 0 && *weight->text == '{')
        return find_attribute(row, weight, error);
    size_t count = row->count;
    while (count > 2 && (row->fields[count - 1].length == 0 || *row->fields[count - 1].text == '#'))
        count--;
    if (columns->weight >= count)
        *weight = (Field){0};
    return (count > MAX(columns->from, columns->to) && count <= columns->count) ||
           fail(error, ERROR_INPUT,
                "an edge is FROM TO or FROM TO WEIGHT, and this line has %zu part%s; put quotes "
                "around a name that has spaces",
                count, count == 1 ? "" : "s");
}

static State intern(Reader *reader, const Field *field, GError **error)
{
    return draft_intern(reader->draft, field->text, field->length, error);
}

static bool read_edge(Reader *reader, const SheetRow *row, GError **error)
{
    Field weight;
    if (!find_weight(reader, row, &weight, error))
        return false;
    Rows *rows = &reader->draft->rows;
    Entry entry = {.value = 1};
    if (weight.length > 0) {
        reader->weighted = true;
        if (!entry_parse(&rows->pool, weight.text, weight.length, DIGITS_AS_PRINTED, &entry, error))
            return false;
    }
    State from = intern(reader, &row->fields[reader->columns.from], error);
    State to = from == NO_STATE ? from : intern(reader, &row->fields[reader->columns.to], error);
    if (to == NO_STATE)
        return false;
    return triplets_add(reader->triplets, from, to, entry, error);
}

/* A name in a plain line. */
typedef struct {
    Field field;
    State *successor; /* if it is the prefix and a number */
} Name;

/* The name's end, or NULL. */
static inline const char *scan_name(const Reader *reader, const char *text, Name *name)
{
    size_t same = 0;
    while (same < reader->prefix_length && text[same] == reader->prefix[same])
        same++;
    guint64 number;
    const char *end =
        same == reader->prefix_length ? number_scan_whole(text + same, reader->end, &number) : NULL;
    name->successor = NULL;
    if (end && number < reader->numbers &&
        (*end == reader->separator || *end == '\n' || *end == '\r')) {
        name->successor = &reader->successor[number];
    } else {
        for (end = text; (signed char)*end > '"' && *end != reader->separator;)
            end++;
        if (end == text || *text == '#' || *text == '%')
            return NULL;
    }
    name->field = (Field){text, (size_t)(end - text), false};
    return end;
}

static inline State find_state(Reader *reader, const Name *name)
{
    if (!name->successor)
        return intern(reader, &name->field, NULL);
    if (*name->successor == 0)
        *name->successor = intern(reader, &name->field, NULL) + 1;
    return *name->successor - 1;
}

/* The quick way through a plain line. Gives the next one, or NULL to leave it to read_edge(). */
static const char *scan_edge(Reader *reader, const char *at)
{
    Name source, target;
    if (!(at = scan_name(reader, at, &source)) || !(at = after_separator(at, reader->separator)) ||
        !(at = scan_name(reader, at, &target)))
        return NULL;
    Entry entry = {.value = 1};
    const char *weight = after_separator(at, reader->separator);
    if (weight && !(at = entry_scan(&reader->draft->rows.pool, weight, reader->end, &entry)))
        return NULL;
    if (!(at = after_line_feed(at)))
        return NULL;
    reader->weighted |= weight != NULL;
    State from = find_state(reader, &source), to = find_state(reader, &target);
    bool added =
        from != NO_STATE && to != NO_STATE && triplets_add(reader->triplets, from, to, entry, NULL);
    return added ? at : NULL;
}

static bool read_edges(Reader *reader, const Source *source, const Sample *sample, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_new_separated(source->text, source->length, sample->separator);
    size_t first = edges_find_first(source, sample, &reader->columns);
    const EdgeColumns *columns = &reader->columns;
    bool usual = columns->from == 0 && columns->to == 1 && columns->weight == 2;
    for (size_t index = 0; source_advance(source, index, sheet_rest(sheet), error); index++) {
        const char *next = usual && index > first ? scan_edge(reader, sheet_rest(sheet)) : NULL;
        if (next) {
            sheet_pass_line(sheet, next);
            continue;
        }
        SheetRow row;
        if (!sheet_next(sheet, &row, error))
            return source_blame(source, 0, error);
        if (row.count == 0)
            return true;
        if (index >= first && !read_edge(reader, &row, error))
            return source_blame(source, row.line, error);
    }
    return false;
}

Draft *edges_read(const Source *source, const Sample *sample, bool *unweighted, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    g_auto(Triplets) triplets = {0};
    size_t numbers = MIN(source->length / 4, DRAFT_MAX_STATES);
    g_autofree State *successor = g_new0(State, numbers);
    const char *typical = sample->row[sample->count - 1].cell[0];
    Reader reader = {draft,
                     &triplets,
                     .separator = sample->separator,
                     .end = source->text + source->length,
                     .prefix = typical,
                     .prefix_length = strspn(typical, G_CSET_a_2_z G_CSET_A_2_Z "_"),
                     .successor = successor,
                     .numbers = numbers};
    if (!read_edges(&reader, source, sample, error))
        return NULL;
    triplets_into_rows(&triplets, draft_size(draft), &draft->rows);
    *unweighted = !reader.weighted;
    return g_steal_pointer(&draft);
}
