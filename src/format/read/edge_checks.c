/* What can be told of a list of edges only once it has been read. Each check refuses a file that
 * has a second reading. */
#include "format/read/edges.h"
#include "format/sheet/lines.h"

static bool is_state(const EdgeList *list, const char *name)
{
    return draft_lookup(list->draft, name) != NO_STATE;
}

/* Whether the first line's two states, which are the first two, are in no other line. */
static bool first_edge_is_alone(const EdgeList *list)
{
    size_t touching = 0, own = list->source->options.undirected ? 2 : 1;
    const Triplets *edges = &list->triplets;
    for (size_t i = 0; i < edges->count && touching <= own; i++)
        touching += edges->place[i].from < 2 || edges->place[i].to < 2;
    return touching == own && edges->place[0].to == 1 && list->lines > 1;
}

/* Whether every state from `first` on is a number up to that many, from 0 or from 1. */
static bool are_numbered_within(const Draft *draft, State first, guint64 states, guint64 *base)
{
    bool zero = false;
    *base = 0;
    for (State state = first; state < draft_size(draft); state++) {
        guint64 number;
        if (!g_ascii_string_to_unsigned(draft_name(draft, state), 10, 0, states, &number, NULL))
            return false;
        zero |= number == 0;
        *base |= number == states;
    }
    return first > 0 || !(zero && *base);
}

/* Whether the row is STATES EDGES, or ROWS COLUMNS ENTRIES, for that many lines. */
static bool counts_lines(const SampleRow *row, size_t lines)
{
    return row->extent > 1 && row->extent <= 3 && cell_is_whole(row->cell[0]) &&
           g_str_equal(row->cell[0], row->cell[row->extent - 2]) &&
           g_str_equal(row->cell[row->extent - 1], number_whole(lines).text);
}

/* Adds the states that the count promises and no edge names. */
static bool add_counted_states(EdgeList *list, guint64 states, guint64 base, GError **error)
{
    if (!draft_check_size(states, error))
        return source_blame(list->source, 0, error);
    for (guint64 number = base; number < states + base && draft_size(list->draft) < states;
         number++)
        draft_add_state(list->draft, number_whole(number).text, NULL);
    return true;
}

static bool check_count_line(EdgeList *list, const SampleRow *row, GError **error)
{
    guint64 states = g_ascii_strtoull(row->cell[0], NULL, 10), base;
    if (counts_lines(row, list->lines) && are_numbered_within(list->draft, 0, states, &base))
        return add_counted_states(list, states, base, error);
    if (!list->layout.counted)
        return true;
    source_refuse(list->source, row->line, error,
                  "This line seems to count %s states and %s edges, but the %s lines below do not "
                  "agree; the file may have been cut short.",
                  row->cell[0], row->cell[1], number_grouped(list->lines).text);
    return offer_header(error, "an edge");
}

/* pandas writes 0,1,2 above a matrix of three states, and few edges have a weight of 0. */
static bool could_number_columns(const EdgeList *list, const SampleRow *row)
{
    bool zero = false;
    for (size_t i = 0; list->lines == 4 && list->weighted && i < list->triplets.count; i++)
        zero |= list->triplets.entry && list->triplets.entry[i].value == 0;
    if (!zero || row->extent != 3 || !sample_row_counts_up(row, 0))
        return false;
    return list->source->options.format == READ_AUTO;
}

static bool check_first_edge(const EdgeList *list, const SampleRow *row, GError **error)
{
    const Source *source = list->source;
    guint64 states = g_ascii_strtoull(row->cell[0], NULL, 10), base;
    if (list->lines > 2 && counts_lines(row, list->lines - 1) && states > 1 &&
        are_numbered_within(list->draft, 2, states, &base) &&
        states <= 2 * (guint64)draft_size(list->draft))
        source_refuse(source, row->line, error,
                      "This line could count the states and the edges, or be an edge.");
    else if (row->extent == 2 && row->words == 2 && first_edge_is_alone(list))
        source_refuse(source, row->line, error,
                      "\"%s\" and \"%s\" are in no other line, so they could be headings.",
                      row->cell[0], row->cell[1]);
    else if (could_number_columns(list, row))
        source_refuse(source, row->line, error,
                      "This line could number the columns of a matrix, or be an edge.");
    else
        return true;
    return offer_header(error, "an edge");
}

static bool check_headings(const EdgeList *list, GError **error)
{
    const SampleRow *end = list->sample->row + list->layout.first - list->layout.counted;
    for (const SampleRow *row = list->sample->row; row < end; row++) {
        bool edge = row->extent == 2 || (row->extent == 3 && cell_is_number(row->cell[2]));
        if (edge && (is_state(list, row->cell[0]) || is_state(list, row->cell[1]))) {
            source_refuse(list->source, row->line, error,
                          "This line looks like a heading, but it names a state.");
            return offer_header(error, "an edge");
        }
    }
    return true;
}

/* A line such as #x,a, where a is a state and x is none, is no edge that was put out of use. */
static bool check_comments(const EdgeList *list, GError **error)
{
    const Source *source = list->source;
    char separator = list->sample->separator;
    const char *end = source->text + source->length;
    const char *at = memchr(source->text, '#', source->length);
    if (!at || sheet_has_hash_names(source->text, source->length, separator))
        return true;
    while ((at = memchr(at, '#', (size_t)(end - at)))) {
        bool opens_line = at == source->text || at[-1] == '\n' || at[-1] == '\r';
        const char *first = at + 1;
        at += strcspn(at, "\r\n");
        if (!opens_line || first == at || strchr("# \t", *first))
            continue;
        g_autofree char *line = g_strndup(first, (size_t)(at - first));
        g_autoptr(Sheet) sheet = sheet_new_separated(line, strlen(line), separator);
        SheetRow row;
        if (!sheet_next(sheet, &row, NULL) || row.count < 2 || row.count > list->layout.count)
            continue;
        g_autofree char *from = field_name(&row.fields[0]), *to = field_name(&row.fields[1]);
        if (!is_state(list, from) && is_state(list, to) && (separator != ' ' || cell_is_word(to)))
            return source_fail(source, 0, error,
                               "The line \"#%s\" could be a comment or an edge. Put a space after "
                               "the # of a comment, or quotes around a name.",
                               line);
    }
    return true;
}

static bool settle_thousands(EdgeList *list, GError **error)
{
    Grouping grouping = {.separator = list->sample->separator};
    TypedNumber *entry = list->triplets.entry;
    for (size_t i = 0; entry && i < list->triplets.count; i++)
        if (!grouping_note(&grouping, entry[i]))
            return true;
    if (!entry || !grouping_is_certain(&grouping))
        return !grouping_is_possible(&grouping) || grouping_refuse(&grouping, list->source, error);
    for (size_t i = 0; i < list->triplets.count; i++)
        entry[i] = grouping_undo(entry[i]);
    return true;
}

bool edges_check_lines(EdgeList *list, GError **error)
{
    const EdgeLayout *layout = &list->layout;
    const Source *source = list->source;
    if (list->lines == 0)
        return source_fail(source, 0, error, "There are no edges under the heading.");
    const SampleRow *first = &list->sample->row[layout->first];
    bool open = source->options.header == HEADER_AUTO;
    if (layout->first > 0 && !check_count_line(list, first - 1, error))
        return false;
    if (open && !(check_headings(list, error) &&
                  (layout->header || layout->counted || check_first_edge(list, first, error))))
        return false;
    return settle_thousands(list, error) && check_comments(list, error);
}

static char *copy_cell(const SheetRow *row, size_t column)
{
    return column < row->count ? field_name(&row->fields[column]) : g_strdup("");
}

static bool refuse_repeat(const EdgeList *list, const SheetRow *row, size_t column, GError **error)
{
    g_autofree char *name = edges_column_name(&list->layout, column);
    g_autofree char *from = copy_cell(row, list->layout.from),
                    *to = copy_cell(row, list->layout.to);
    source_refuse(list->source, row->line, error,
                  "The edge from \"%s\" to \"%s\" is given again, and the column \"%s\" tells the "
                  "two apart, so the file may hold several chains; keep the lines of one.",
                  from, to, name);
    return error_offer(error, "add-up", NULL, "to pool them all");
}

bool edges_check_repeats(const EdgeList *list, GError **error)
{
    const EdgeLayout *layout = &list->layout;
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    g_autoptr(Sheet) sheet = sample_sheet(list->sample, list->source);
    for (SheetRow row; sheet_next(sheet, &row, NULL) && row.count > 0;) {
        if (row.line < list->sample->row[layout->first].line)
            continue;
        g_autofree char *from = copy_cell(&row, layout->from), *to = copy_cell(&row, layout->to);
        g_autofree char *key = g_strjoin("\n", from, to, NULL);
        GStrv before = g_hash_table_lookup(seen, key);
        g_auto(GStrv) cells = g_new0(char *, layout->count + 1);
        for (size_t column = 0, kept = 0; column < layout->count; column++) {
            if (!(layout->unused >> column & 1))
                continue;
            cells[kept] = copy_cell(&row, column);
            if (before && !g_str_equal(before[kept], cells[kept]))
                return refuse_repeat(list, &row, column, error);
            kept++;
        }
        if (!before)
            g_hash_table_insert(seen, g_steal_pointer(&key), g_steal_pointer(&cells));
    }
    return true;
}
