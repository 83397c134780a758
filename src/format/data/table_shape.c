#include "format/data/table_shape.h"

#include "format/data/amounts.h"
#include "format/data/time/stamp.h"
#include "format/data/time/words.h"
#include "format/sheet/separator.h"

#include <string.h>

#define SAMPLE_ROWS 200u
#define MAX_WIDTH 5000u
#define MAX_OFFERS 4u

/* The first rows, from the first that is no title. */
static GPtrArray *sample_rows(const DataReading *reading, char separator)
{
    g_autoptr(Sheet) sheet = sheet_new_separated(reading->text, reading->length, separator);
    sheet_keep_columns(sheet, MAX_WIDTH);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    SheetRow row;
    for (size_t seen = 0; seen < SAMPLE_ROWS && sheet_next(sheet, &row, NULL) && row.count;
         seen++) {
        GStrv cells = g_new0(char *, row.count + 1);
        size_t filled = 0;
        for (size_t i = 0; i < row.count; i++) {
            cells[i] = field_name(&row.fields[i]);
            filled += row.fields[i].length > 0;
        }
        if (rows->len == 0 && filled < 2 && *cells[0] && separator != ' ')
            g_strfreev(cells);
        else
            g_ptr_array_add(rows, cells);
    }
    return rows;
}

typedef struct {
    bool even;        /* the rows are equally wide */
    bool named;       /* the first has words that are nowhere else */
    bool labelled;    /* each opens with a cell that is nowhere else */
    bool dated;       /* each below the first opens with a date */
    bool has_numbers; /* a number stands under a word */
} TableSigns;

static TableSigns signs_of(const GPtrArray *rows, char separator)
{
    g_autoptr(GHashTable) met = g_hash_table_new(g_str_hash, g_str_equal);
    GStrv first = rows->pdata[0], second = rows->pdata[1];
    TableSigns signs = {.even = true, .labelled = rows->len > 2, .dated = true};
    for (guint r = 0; r < rows->len; r++) {
        GStrv row = rows->pdata[r];
        signs.even &= g_strv_length(row) == g_strv_length(first);
        signs.dated &= r == 0 || stamp_kind(*row, NULL) > STAMP_MONTH_NAME;
    }
    g_autoptr(GHashTable) again = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint r = 0; r < rows->len; r++)
        for (GStrv cell = rows->pdata[r]; *cell; cell++)
            if (**cell && !g_hash_table_add(met, *cell))
                g_hash_table_add(again, *cell);
    for (guint r = 0; r < rows->len; r++)
        signs.labelled &= !g_hash_table_contains(again, *(GStrv)rows->pdata[r]);
    bool words = false, recur = false;
    for (size_t i = 0, below = g_strv_length(second); first[i]; i++) {
        bool word = *first[i] && !amount_is_written(first[i], strlen(first[i]));
        words |= word;
        recur |= (word || separator == ' ') && g_hash_table_contains(again, first[i]);
        signs.has_numbers |= word && i < below && g_ascii_isdigit(*second[i]);
    }
    signs.named = words && !recur;
    signs.labelled &= words;
    return signs;
}

/* Whether a heading is a time, as Jan, 2024 and wave3 are. */
static bool names_a_time(const char *heading)
{
    size_t stem = strcspn(heading, "0123456789");
    g_autofree char *word = g_strndup(heading, stem);
    return stamp_kind(heading, NULL) > STAMP_NUMBER ||
           (heading[stem] && heading_says(word, SAYS_ANY_TIME, false));
}

/* "FIRST:LAST" for the run of headings round `column` that are times; NULL if there is none. */
static char *run_of_times(char *const *names, size_t count, size_t column)
{
    size_t first = column, last = column;
    if (!names_a_time(names[column]))
        return NULL;
    while (first > 0 && names_a_time(names[first - 1]))
        first--;
    while (last + 1 < count && names_a_time(names[last + 1]))
        last++;
    return first < last ? g_strconcat(names[first], ":", names[last], NULL) : NULL;
}

static void offer_columns(GStrv names, GStrv below, GError **error)
{
    size_t count = g_strv_length(names), offers = 0;
    g_autofree char *run = NULL;
    for (size_t i = 0; i < count && !run; i++)
        run = run_of_times(names, count, i);
    for (size_t i = MIN(count, g_strv_length(below)); !run && i-- > 0 && offers < MAX_OFFERS;)
        if (*names[i] && (i > 0 || !g_ascii_isdigit(*below[i])) &&
            stamp_kind(below[i], NULL) <= STAMP_MONTH_NAME)
            error_offer(error, "column", names[i], "%s",
                        offers++ ? "for that one" : "to fit that column");
    if (!run && count > 2 && stamp_kind(*(below[1] ? below + 1 : below), NULL) <= STAMP_MONTH_NAME)
        run = g_strconcat(names[1], ":", names[count - 1], NULL);
    if (run)
        error_offer(error, "columns", run, "if each row is a sequence");
}

static bool is_table_file(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".gz"))
        lower[strlen(lower) - 3] = '\0';
    return g_str_has_suffix(lower, ".csv") || g_str_has_suffix(lower, ".tsv");
}

/* In a table of one column a blank parts nothing. */
static bool check_not_one_column(const DataReading *reading, const GPtrArray *rows, GError **error)
{
    GStrv first = rows->pdata[0];
    for (guint r = 1; r < rows->len && !first[1]; r++)
        if (((GStrv)rows->pdata[r])[1])
            return fail(error, ERROR_INPUT, "%s: This may be a table of one column.",
                        reading->file) ||
                   error_offer(error, "column", *first, "if that is its heading") ||
                   parting_offer(PART_NOTHING, "if each line is a symbol", error) ||
                   parting_offer(PART_BLANKS, "if each line is a sequence", error);
    return true;
}

bool check_not_a_table(const DataReading *reading, GError **error)
{
    if (strcspn(reading->text, "\r\n") + 2 >= reading->length)
        return true;
    char separator = separator_guess(reading->text, reading->length, false);
    g_autoptr(GPtrArray) rows = sample_rows(reading, separator);
    bool expected = is_table_file(reading->file);
    if (rows->len < 2)
        return true;
    GStrv names = rows->pdata[0];
    if (!names[1])
        return !expected || check_not_one_column(reading, rows, error);
    TableSigns signs = signs_of(rows, separator);
    bool headed =
        signs.named && (separator == ' ' ? signs.even && signs.has_numbers && rows->len > 2
                                         : signs.even || signs.has_numbers || expected);
    if (!headed && !signs.dated && !(signs.labelled && signs.even && separator != ' ' && expected))
        return true;

    g_autofree char *joined = g_strjoinv(", ", names);
    g_autofree char *shown = g_utf8_substring(joined, 0, MIN(g_utf8_strlen(joined, -1), 200));
    g_set_error(error, MARKOV_ERROR, ERROR_INPUT, "%s: This looks like a table, %s: %s.",
                reading->file, headed ? "with the headings" : "whose first row is", shown);
    if (headed)
        offer_columns(names, rows->pdata[1], error);
    else if (names[2])
        error_offer(error, "no-header --columns", "2:", "if each row is a sequence");
    else
        error_offer(error, "no-header --column", "2", "to fit that column");
    return error_offer(error, "no-header", NULL, "if every cell is a symbol of its line");
}

bool check_not_wide(const DataReading *reading, const Headings *headings, size_t column,
                    GError **error)
{
    g_autofree char *run =
        run_of_times((char *const *)headings->names->pdata, headings->names->len, column);
    return !run ||
           fail(error, ERROR_INPUT,
                "%s: The columns %s are times, so time seems to run along the rows.", reading->file,
                run) ||
           error_offer(error, "columns", run, "if each row is a sequence") ||
           error_offer(error, "file-order", NULL, "if it runs down the column");
}
