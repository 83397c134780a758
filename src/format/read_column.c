#include "format/read_column.h"

#include "format/read/readers.h"
#include "format/sheet.h"

#include <string.h>

#define MAX_TITLE_ROWS 30
#define HEADINGS_IN_ERROR 12
#define NO_COLUMN SIZE_MAX

typedef struct {
    Token group;
    Token token; /* TOKEN_UNKNOWN for a missing value */
} Observation;

/* The dates seen so far, read with the day before the month and the other way round. */
typedef struct {
    guint64 first[2], last[2];
    bool rose[2];
    bool spoiled;
} Dates;

static size_t find_heading(const SheetRow *row, const char *heading)
{
    g_autofree char *wanted = g_utf8_casefold(heading, -1);
    size_t found = NO_COLUMN;
    for (size_t i = 0; i < row->count; i++) {
        g_autofree char *name = field_name(&row->fields[i]);
        g_autofree char *folded = g_utf8_casefold(name, -1);
        if (g_str_equal(name, heading))
            return i;
        if (found == NO_COLUMN && g_str_equal(folded, wanted))
            found = i;
    }
    return found;
}

static void list_headings(const SheetRow *row, GString *list)
{
    g_string_truncate(list, 0);
    for (size_t i = 0; i < MIN(row->count, HEADINGS_IN_ERROR); i++)
        g_string_append_printf(list, "%s%.*s", i ? ", " : "", (int)row->fields[i].length,
                               row->fields[i].text);
    g_string_append(list, row->count > HEADINGS_IN_ERROR ? "..." : "");
}

static size_t filled_cells(const SheetRow *row)
{
    size_t filled = 0;
    for (size_t i = 0; i < row->count; i++)
        filled += row->fields[i].length > 0;
    return filled;
}

typedef struct {
    size_t width, column, by;
} Header;

/* Reads past any title rows. */
static bool read_header(Sheet *sheet, const char *column, const char *by, Header *header,
                        GError **error)
{
    g_autoptr(GString) headings = g_string_new(NULL);
    size_t widest = 0;
    for (int rows = 0; rows < MAX_TITLE_ROWS; rows++) {
        SheetRow row;
        if (!sheet_next(sheet, &row, error))
            return false;
        *header = (Header){row.count, find_heading(&row, column), NO_COLUMN};
        if (header->column != NO_COLUMN || (filled_cells(&row) > widest && widest < 2)) {
            widest = filled_cells(&row);
            list_headings(&row, headings);
        }
        if (header->column == NO_COLUMN)
            continue;
        if (!by || (header->by = find_heading(&row, by)) != NO_COLUMN)
            return true;
        column = by;
        break;
    }
    return fail(error, ERROR_INPUT, "No column is called \"%s\"; the headings are: %s.", column,
                headings->len ? headings->str : "none");
}

static bool is_missing(const Field *field)
{
    static const char *const marks[] = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && !field->quoted; i++)
        if (field->length == strlen(marks[i]) && memcmp(field->text, marks[i], field->length) == 0)
            return true;
    return field->length == 0;
}

/* Takes 2024-03-31, 31.03.2024 and 03/31/2024, each with an optional time. */
static void note_date(Dates *dates, const Field *field)
{
    guint64 part[3] = {0};
    size_t count = 0;
    for (size_t i = 0; i < field->length && count < 3 && part[count] < 10000; i++) {
        if (g_ascii_isdigit(field->text[i]))
            part[count] = part[count] * 10 + (guint64)g_ascii_digit_value(field->text[i]);
        else if (count == 2 || strchr("-./", field->text[i]))
            count++;
        else
            break;
    }
    bool year_first = part[0] > 999;
    guint64 year = part[year_first ? 0 : 2], a = part[year_first], b = part[year_first + 1];
    dates->spoiled |= year < 1000 || a < 1 || a > 31 || b < 1 || b > 31;
    for (size_t way = 0; way < 2; way++) {
        guint64 month = way ? b : a, date = (year * 100 + month) * 100 + (way ? a : b);
        dates->rose[way] |=
            month > 12 || (way && year_first) || (dates->first[way] && date > dates->last[way]);
        dates->first[way] = dates->first[way] ? dates->first[way] : date;
        dates->last[way] = date;
    }
}

static bool dates_run_backwards(const Dates *dates)
{
    return !dates->spoiled && ((!dates->rose[0] && dates->last[0] < dates->first[0]) ||
                               (!dates->rose[1] && dates->last[1] < dates->first[1]));
}

/* Lays out each group's observations as a sequence, which a missing value breaks. */
static void add_observations(Sequences *sequences, const GArray *observations, Token group_limit,
                             bool backwards)
{
    const Observation *all = (const Observation *)(void *)observations->data;
    g_autofree guint *next = g_new0(guint, group_limit + 1);
    for (guint i = 0; i < observations->len; i++)
        next[all[i].group + 1]++;
    for (Token group = 0; group < group_limit; group++)
        next[group + 1] += next[group];
    g_autofree Observation *sorted = g_new0(Observation, observations->len);
    for (guint i = 0; i < observations->len; i++) {
        Observation observation = all[backwards ? observations->len - 1 - i : i];
        sorted[next[observation.group]++] = observation;
    }
    for (guint i = 0; i < observations->len; i++) {
        if (sorted[i].token == TOKEN_UNKNOWN || (i > 0 && sorted[i].group != sorted[i - 1].group))
            sequences_break(sequences);
        if (sorted[i].token != TOKEN_UNKNOWN)
            sequences_add(sequences, sorted[i].token);
    }
}

static Token read_cell(Vocabulary *vocabulary, const SheetRow *row, size_t column)
{
    if (column >= row->count || is_missing(&row->fields[column]))
        return TOKEN_UNKNOWN;
    return vocabulary_add(vocabulary, row->fields[column].text, row->fields[column].length);
}

/* R's write.table leaves out the heading of its row names, so all its rows are one cell longer. */
static bool align_header(Header *header, const SheetRow *row, bool first, GError **error)
{
    if (row->count <= header->width || row->fields[row->count - 1].length == 0)
        return true;
    if (!first || row->count > header->width + 1 || !row->fields[0].quoted)
        return fail(error, ERROR_INPUT,
                    "line %zu: %zu cells stand under %zu headings; put quotes round a cell that "
                    "holds the separator.",
                    row->line, row->count, header->width);
    *header = (Header){row->count, header->column + 1, header->by + (header->by != NO_COLUMN)};
    return true;
}

static bool is_total(const Field *field)
{
    if (field->length == 0 || g_ascii_isdigit(*field->text))
        return false;
    g_autofree char *name = field_name(field);
    return name_means_total(name);
}

static void notice_gaps(const GArray *observations, const char *column, Progress *progress)
{
    size_t missing = 0;
    for (guint i = 0; i < observations->len; i++)
        missing += g_array_index(observations, Observation, i).token == TOKEN_UNKNOWN;
    if (missing)
        progress_notice(progress, "%s %s no %s; no step is counted across a gap.",
                        number_grouped(missing).text, missing == 1 ? "row has" : "rows have",
                        column);
}

bool read_column(const char *text, size_t length, const char *column, const char *by,
                 Sequences *sequences, GArray *lines, Progress *progress, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_new(text, length);
    Header header;
    if (!read_header(sheet, column, by, &header, error))
        return false;
    g_autoptr(Vocabulary) groups = vocabulary_new();
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(Observation));
    Dates dates = {0};
    bool ends_in_total = false;
    for (SheetRow row;;) {
        if (!sheet_next(sheet, &row, error) ||
            !align_header(&header, &row, observations->len == 0, error) ||
            (observations->len % 4096 == 0 && !progress_update(progress, 0, error)))
            return false;
        if (row.count == 0)
            break;
        ends_in_total = header.column > 0 && header.by > 0 && is_total(&row.fields[0]);
        Observation seen = {read_cell(groups, &row, header.by),
                            read_cell(sequences->vocabulary, &row, header.column)};
        if (seen.token == lines->len)
            g_array_append_val(lines, row.line);
        g_array_append_val(observations, seen);
        if (!dates.spoiled && !ends_in_total && seen.token != TOKEN_UNKNOWN)
            note_date(&dates, &row.fields[0]);
    }
    if (ends_in_total) {
        progress_notice(progress, "The last row is a total, so it is left out.");
        g_array_set_size(observations, observations->len - 1);
    }
    notice_gaps(observations, column, progress);
    if (dates_run_backwards(&dates))
        progress_notice(progress, "The dates run backwards, so the rows are read from the bottom.");
    add_observations(sequences, observations, vocabulary_limit(groups),
                     dates_run_backwards(&dates));
    return true;
}
