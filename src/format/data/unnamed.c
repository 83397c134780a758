#include "format/data/unnamed.h"

#include "format/data/time/columns.h"
#include "format/data/time/words.h"

#define SAMPLE_ROWS 10000u
#define SAMPLE_COLUMNS 40u

/* What the first rows of a column hold. */
typedef struct {
    Vocabulary *values, *pairs; /* a pair is a time and a value */
    size_t filled;
} Variety;

static size_t size_of(const Vocabulary *vocabulary)
{
    return vocabulary_limit(vocabulary) - TOKEN_FIRST;
}

/* Gives the number of different times. */
static size_t survey(Headings *headings, const TimeColumn *clock, Variety *columns, size_t width)
{
    g_autoptr(Vocabulary) times = vocabulary_new();
    g_autoptr(GString) pair = g_string_new(NULL);
    SheetRow row;
    for (size_t n = 0; n < SAMPLE_ROWS && headings_next(headings, &row, NULL) && row.count; n++) {
        if (repeats_headings(headings, &row))
            continue;
        g_string_truncate(pair, 0);
        for (guint i = 0; clock && i < clock->columns->len; i++) {
            Field cell = row_cell(&row, g_array_index(clock->columns, size_t, i));
            g_string_append_c(g_string_append_len(pair, cell.text, (gssize)cell.length), '\n');
        }
        size_t time_length = pair->len;
        vocabulary_add(times, pair->str, time_length);
        for (size_t i = 0; i < MIN(width, row.count); i++) {
            Field cell = row.fields[i];
            if (cell.length == 0)
                continue;
            g_string_append_len(g_string_truncate(pair, time_length), cell.text,
                                (gssize)cell.length);
            vocabulary_add(columns[i].values, cell.text, cell.length);
            vocabulary_add(columns[i].pairs, pair->str, pair->len);
            columns[i].filled++;
        }
    }
    headings_rewind(headings);
    return size_of(times);
}

/* A point for a heading such as user, and two if each time comes about once for each value. */
static int key_merit(const Variety *column, const char *heading, size_t times)
{
    size_t values = size_of(column->values), rows = column->filled;
    if (values < 2 || values == rows || heading_says(heading, SAYS_ANY_TIME | SAYS_PLACE, true))
        return 0;
    bool grid = times > 1 && rows > times && size_of(column->pairs) == rows &&
                4 * rows > 3 * times * values;
    return 2 * grid + heading_says(heading, SAYS_KEY, true) + heading_says(heading, SAYS_ID, false);
}

char *unnamed_key(Headings *headings, size_t fitted, const GPtrArray *clocks)
{
    size_t width = MIN(headings->names->len, SAMPLE_COLUMNS), best = 0;
    if (width < 2)
        return NULL;
    Variety columns[SAMPLE_COLUMNS];
    for (size_t i = 0; i < width; i++)
        columns[i] = (Variety){vocabulary_new(), vocabulary_new(), 0};
    size_t times = survey(headings, clocks->len ? clocks->pdata[0] : NULL, columns, width);
    int most = 0;
    for (size_t i = 0; i < width; i++) {
        const char *heading = headings_name(headings, i);
        int merit = i == fitted || !*heading ? 0 : key_merit(columns + i, heading, times);
        best = merit > most ? i : best;
        most = MAX(most, merit);
        vocabulary_free(columns[i].values);
        vocabulary_free(columns[i].pairs);
    }
    return most ? g_strdup(headings_name(headings, best)) : NULL;
}

char *unnamed_count(Headings *headings, const GArray *fitted)
{
    SheetRow row;
    char *found = NULL;
    bool filled = headings_next(headings, &row, NULL);
    for (size_t i = 0; filled && !found && i < MIN(row.count, headings->names->len); i++) {
        bool unused = row.fields[i].length && g_ascii_isdigit(*row.fields[i].text);
        for (guint k = 0; unused && k < fitted->len; k++)
            unused = g_array_index(fitted, size_t, k) != i;
        if (unused && heading_says(headings_name(headings, i), SAYS_COUNT, false))
            found = g_strdup(headings_name(headings, i));
    }
    headings_rewind(headings);
    return found;
}

bool fail_uncounted(const DataReading *reading, const char *heading, GError **error)
{
    return fail(error, ERROR_INPUT, "%s: The column %s may say how often each row happened.",
                reading->file, heading) ||
           error_offer(error, "count", heading, "if it does") ||
           error_offer(error, "count", COUNT_NONE, "if each happened once");
}
