#include "format/data/time/columns.h"

#include "base/list.h"
#include "format/data/symbols.h"
#include "format/data/time/words.h"

#include <string.h>

#define SAMPLE_ROWS 40
#define SAMPLE_COLUMNS 1000u
#define FIRST_EPOCH 1e8

void time_column_free(TimeColumn *column)
{
    g_free(column->frame);
    g_free(column->name);
    g_array_unref(column->columns);
    g_string_free(column->cells, TRUE);
    g_free(column);
}

static TimeColumn *time_column_new(void)
{
    TimeColumn *column = g_new(TimeColumn, 1);
    *column = (TimeColumn){.columns = g_array_new(FALSE, FALSE, sizeof(size_t)),
                           .cells = g_string_new(NULL)};
    return column;
}

void time_column_take(TimeColumn *column, const SheetRow *row)
{
    GString *cells = column->cells;

    for (guint i = 0; i < column->columns->len; i++) {
        Field cell = row_cell(row, g_array_index(column->columns, size_t, i));
        if (i > 0 && cell.length)
            g_string_append_c(cells, ' ');
        if (i == 1 && column->part && cell.length && g_ascii_isdigit(*cell.text))
            g_string_append_c(cells, column->part);
        symbol_append_clean(cells, cell.text, cell.length);
    }
    g_string_append_c(cells, '\0');
}

int time_column_rank(const TimeColumn *column)
{
    if (!column->sure)
        return column->possible ? 0 : -1;
    return column->kind == STAMP_YEAR || column->kind == STAMP_CLOCK ? 1 : TIME_BEST_RANK;
}

static int best_rank(const GPtrArray *all)
{
    int best = 0;
    for (guint i = 0; i < all->len; i++)
        best = MAX(best, time_column_rank(all->pdata[i]));
    return best;
}

bool time_columns_bind(GPtrArray *clocks, const Headings *headings, GError **error)
{
    int best = best_rank(clocks);
    for (guint i = clocks->len; i-- > 0;) {
        TimeColumn *column = clocks->pdata[i];
        if (column->cells->len == 0) /* this is the file that it was found in */
            continue;
        bool needed = time_column_rank(column) == best && (column->sure || clocks->len == 1);
        g_array_set_size(column->columns, 0);
        if (headings_columns(headings, column->name, column->columns, needed ? error : NULL))
            continue;
        if (needed)
            return false;
        g_ptr_array_remove_index(clocks, i);
    }
    return true;
}

/* The text with a 0 for its one run of digits; NULL if it has none or several. */
static char *frame_of(const char *text)
{
    size_t before = strcspn(text, G_CSET_DIGITS);
    const char *after = text + before + strspn(text + before, G_CSET_DIGITS);
    if (!text[before] || strpbrk(after, G_CSET_DIGITS))
        return NULL;
    return g_strdup_printf("%.*s0%s", (int)before, text, after);
}

bool time_column_number(const TimeColumn *column, const char *text, Instant *instant)
{
    if (!column->frame)
        return stamp_read_number(text, instant);
    g_autofree char *frame = frame_of(text);
    *instant =
        (Instant){(double)g_ascii_strtoull(text + strcspn(text, G_CSET_DIGITS), NULL, 10), 0, 0};
    return frame && g_ascii_strcasecmp(frame, column->frame) == 0;
}

static void sample(GPtrArray *columns, Headings *headings)
{
    SheetRow row;
    for (int rows = 0; rows < SAMPLE_ROWS && headings_next(headings, &row, NULL) && row.count;
         rows++)
        for (guint i = 0; i < columns->len; i++)
            time_column_take(columns->pdata[i], &row);
    headings_rewind(headings);
}

typedef struct {
    size_t filled, counts[STAMP_DATE_AND_CLOCK + 1];
    size_t long_digits; /* cells of no known kind that have the digits of a date */
    size_t numbers, epochs, six_digits;
} CellCensus;

/* Sets the column's kind from the sample that it holds, and forgets that. */
static CellCensus judge(TimeColumn *column, const char *format)
{
    CellCensus census = {0};
    size_t framed = 0;
    const char *end = column->cells->str + column->cells->len;
    for (const char *text = column->cells->str; text < end; text += strlen(text) + 1) {
        if (!*text || !symbol_is_itself(text))
            continue;
        Instant number;
        StampKind kind = stamp_kind(text, format);
        size_t digits = 0;
        for (const char *at = text; *at; at++)
            digits += g_ascii_isdigit(*at);
        if (census.filled++ == 0 && !format) {
            g_free(column->frame);
            column->frame = frame_of(text);
        }
        framed += column->frame && time_column_number(column, text, &number);
        census.counts[kind]++;
        census.long_digits += kind == STAMP_NONE && digits >= 4;
        if (!format && stamp_read_number(text, &number)) {
            census.numbers++;
            census.epochs += number.at >= FIRST_EPOCH;
            census.six_digits += digits == 6;
        }
    }
    g_string_truncate(column->cells, 0);
    size_t *counts = census.counts, times = census.filled - counts[STAMP_NONE];
    column->kind = STAMP_DATE_AND_CLOCK;
    while (column->kind > STAMP_NONE && !counts[column->kind])
        column->kind--;
    if (counts[STAMP_NUMBER] && 2 * census.numbers > times)
        column->kind = STAMP_NUMBER;
    if (2 * times < census.filled)
        column->kind = STAMP_NONE;
    if (times == 0 && 2 * framed > census.filled)
        column->kind = STAMP_NUMBER;
    else
        g_clear_pointer(&column->frame, g_free);
    return census;
}

TimeColumn *time_column_of_headings(const Headings *headings, const GArray *columns)
{
    TimeColumn *column = time_column_new();
    g_autoptr(GString) cells = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++)
        g_string_append_c(
            g_string_append(cells, headings_name(headings, g_array_index(columns, size_t, i))), 0);
    g_string_append_len(column->cells, cells->str, (gssize)cells->len);
    judge(column, NULL);
    g_string_append_len(column->cells, cells->str, (gssize)cells->len);
    return column;
}

/* Seconds since 1970 are numbers, and no format. */
static const char *date_format_of(const SequenceOptions *options)
{
    return g_strcmp0(options->date_format, "%s") == 0 ? NULL : options->date_format;
}

/* Whether the column could be the time, if nobody says which is. */
static bool is_candidate(TimeColumn *column, const char *heading, bool first,
                         const SequenceOptions *options)
{
    const char *format = date_format_of(options);
    CellCensus census = judge(column, format);
    bool timely = heading_says(heading, SAYS_ANY_TIME, false);
    switch (column->kind) {
    case STAMP_NONE:
        return !format && 2 * census.long_digits > census.filled &&
               (heading_says(heading, SAYS_DATE, false) ||
                heading_says(heading, SAYS_ANY_TIME, true));
    case STAMP_NUMBER:
        column->sure =
            (timely && census.epochs == census.filled) || heading_says(heading, SAYS_DATE, true);
        return column->sure || heading_says(heading, SAYS_ANY_TIME, true) ||
               heading_says(heading, SAYS_DATE, false) ||
               (options->by && !options->every && !options->within &&
                heading_says(heading, SAYS_PLACE, true));
    case STAMP_YEAR:
        column->sure =
            heading_says(heading, SAYS_ANY_TIME, true) || heading_says(heading, SAYS_YEAR, false);
        return timely || first;
    case STAMP_MONTH_NAME:
        return timely || first;
    case STAMP_CLOCK:
        column->sure = !heading_says(heading, SAYS_LENGTH, false);
        return column->sure;
    default:
        column->sure = timely || census.six_digits < census.filled;
        return true;
    }
}

static const char *heading_of(const Headings *headings, const TimeColumn *column)
{
    return headings_name(headings, g_array_index(column->columns, size_t, 0));
}

/* The letter that goes before the number of a quarter or a week; else NUL. */
static char part_letter(const char *heading)
{
    if (heading_says(heading, SAYS_QUARTER, true))
        return 'Q';
    return (char)(heading_says(heading, SAYS_WEEK, true) ? 'W' : '\0');
}

/* Moves the first column that has one of the words alone, or is of that kind, into `whole`. */
static bool absorb(GPtrArray *all, TimeColumn *whole, const Headings *headings, unsigned words,
                   StampKind kind)
{
    for (guint i = 0; i < all->len; i++) {
        TimeColumn *part = all->pdata[i];
        const char *heading = heading_of(headings, part);
        bool named = part->kind <= STAMP_MONTH_NAME && (part->kind || part_letter(heading)) &&
                     heading_says(heading, words, true);
        if (part == whole || !(named || (kind && part->kind == kind && part->sure)))
            continue;
        g_array_append_vals(whole->columns, part->columns->data, 1);
        g_ptr_array_remove_index(all, i);
        return true;
    }
    return false;
}

static void join_year(GPtrArray *all, TimeColumn *year, const Headings *headings)
{
    if (absorb(all, year, headings, SAYS_MONTH, STAMP_NONE)) {
        if (absorb(all, year, headings, SAYS_DAY, STAMP_NONE))
            absorb(all, year, headings, SAYS_HOUR, STAMP_CLOCK);
    } else if (!absorb(all, year, headings, SAYS_WEEK, STAMP_NONE)) {
        absorb(all, year, headings, SAYS_QUARTER, STAMP_NONE);
    }
    year->kind = year->columns->len > 1 ? STAMP_DATE : STAMP_YEAR;
}

/* Joins a year to its month and day, and a day to its time. */
static void join_parts(GPtrArray *all, const Headings *headings)
{
    bool dated = false;
    for (guint i = 0; i < all->len; i++)
        dated |= ((TimeColumn *)all->pdata[i])->kind >= STAMP_YEARLESS;
    for (guint i = 0; i < all->len; i++) {
        TimeColumn *whole = all->pdata[i];
        if (whole->kind == STAMP_YEAR && whole->sure && !dated)
            join_year(all, whole, headings);
        else if (whole->kind == STAMP_DATE || whole->kind == STAMP_YEARLESS)
            absorb(all, whole, headings, whole->kind == STAMP_DATE ? SAYS_HOUR : 0, STAMP_CLOCK);
        g_ptr_array_find(all, whole, &i);
    }
}

static void keep_ranks(GPtrArray *all, int least)
{
    for (guint i = all->len; i-- > 0;)
        if (time_column_rank(all->pdata[i]) < least)
            g_ptr_array_remove_index(all, i);
}

static void add_candidates(GPtrArray *all, Headings *headings, const GArray *taken,
                           const SequenceOptions *options)
{
    for (size_t index = 0; index < MIN(headings->names->len, SAMPLE_COLUMNS); index++) {
        bool unused = true;
        for (guint i = 0; i < taken->len; i++)
            unused &= g_array_index(taken, size_t, i) != index;
        if (!unused)
            continue;
        TimeColumn *column = time_column_new();
        g_array_append_val(column->columns, index);
        g_ptr_array_add(all, column);
    }
    sample(all, headings);
    for (guint i = 0; i < all->len; i++) {
        TimeColumn *column = all->pdata[i];
        const char *heading = heading_of(headings, column);
        column->possible =
            is_candidate(column, heading, g_array_index(column->columns, size_t, 0) == 0, options);
    }
    join_parts(all, headings);
    /* The best may stand still within each sequence, as a date of birth does. */
    keep_ranks(all, options->by ? 0 : best_rank(all));
}

static void name_column(TimeColumn *column, const Headings *headings)
{
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < column->columns->len; i++) {
        const char *heading = headings_name(headings, g_array_index(column->columns, size_t, i));
        list_append(name, heading);
        if (i == 1)
            column->part = part_letter(heading);
    }
    column->name = g_string_free(name, FALSE);
}

GPtrArray *time_columns_find(Headings *headings, const SequenceOptions *options,
                             const GArray *taken, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)time_column_free);
    const char *format = date_format_of(options);
    if (options->time) {
        TimeColumn *named = time_column_new();
        g_ptr_array_add(all, named);
        if (!headings_columns(headings, options->time, named->columns, error))
            return NULL;
        named->sure = true;
    } else if (!options->file_order) {
        add_candidates(all, headings, taken, options);
    }
    for (guint i = 0; i < all->len; i++)
        name_column(all->pdata[i], headings);
    sample(all, headings);
    for (guint i = 0; i < all->len; i++)
        judge(all->pdata[i], format);
    return g_steal_pointer(&all);
}
