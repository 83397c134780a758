#include "format/text/text_table.h"

#include "base/number.h"
#include "format/data/headings.h"
#include "text/sequences.h"
#include "text/tokens.h"

#include <stdint.h>

enum {
    SAMPLE_ROWS = 200,
    HEADING_MAX_WORDS = 4,
    MAX_OFFERS = 5
};

static Span span_of_field(Field field)
{
    return (Span){field.text, field.text + field.length};
}

GString *text_table_column(Span text, const char *column, GError **error)
{
    g_autoptr(Headings) headings = headings_find(text.begin, span_size(text), column, false, error);
    size_t index = headings ? headings_column(headings, column, error) : NO_COLUMN;
    if (index == NO_COLUMN)
        return NULL;
    g_autoptr(GString) cells = g_string_new(MARK_OF_CELLS);
    SheetRow row;
    for (size_t line = 1; headings_next(headings, &row, error);) {
        if (row.count == 0)
            return g_steal_pointer(&cells);
        for (; line < row.line; line++)
            g_string_append_c(cells, '\n');
        span_append(cells, span_of_field(row_cell(&row, index)));
    }
    return NULL;
}

/* Those that open with a letter, so that numbers and dates have none. */
static size_t count_words(Field field)
{
    size_t count = 0;
    for (Span rest = span_of_field(field), word; token_next(&rest, UNIT_WORD, &word);)
        count += g_unichar_isalpha(g_utf8_get_char(word.begin)) != FALSE;
    return count;
}

/* A first row of short names that is not written as prose is, with a space after each comma. */
static bool looks_like_header(const SheetRow *row, Span text, char separator)
{
    size_t named = 0;
    for (size_t i = 0; i < row->count; i++) {
        Field field = row->fields[i];
        if (field.length == 0)
            continue;
        if (count_words(field) > HEADING_MAX_WORDS || number_is_written(field.text, field.length) ||
            strchr(".!?", field.text[field.length - 1]))
            return false;
        named++;
    }
    const char *first = memchr(text.begin, separator, span_size(text));
    return named > 1 && first && first[1] != ' ';
}

typedef struct {
    char *name;
    size_t words;
} WordyColumn;

static void clear_column(void *column)
{
    g_free(((WordyColumn *)column)->name);
}

static int compare_words(const void *a, const void *b)
{
    size_t first = ((const WordyColumn *)a)->words, second = ((const WordyColumn *)b)->words;
    return (first < second) - (first > second);
}

/* Adds up the columns' words, and says whether the rows are those of a table. */
static bool survey_rows(Sheet *sheet, GArray *columns, bool named_as_table)
{
    size_t rows = 0, uneven = 0;
    for (SheetRow row; rows < SAMPLE_ROWS && sheet_next(sheet, &row, NULL) && row.count; rows++) {
        uneven += row.count != columns->len;
        for (size_t i = 0; i < MIN(row.count, columns->len); i++)
            g_array_index(columns, WordyColumn, i).words += count_words(row.fields[i]);
    }
    return named_as_table ? rows > 0 : rows > 1 && 10 * uneven < rows;
}

static bool offer_columns(GArray *columns, GError **error)
{
    g_array_sort(columns, compare_words);
    const WordyColumn *wordiest = (const WordyColumn *)(void *)columns->data;
    if (wordiest->words == 0)
        return fail(error, ERROR_INPUT,
                    "This is a table of numbers. Give a text, or make a chain of it with fit.");
    g_set_error(error, MARKOV_ERROR, ERROR_INPUT, "This is a table, not prose.");
    for (size_t i = 0; i < MIN(columns->len, MAX_OFFERS) && wordiest[i].words > 0; i++)
        if (*wordiest[i].name)
            error_offer(error, "column", wordiest[i].name, "if that holds the text");
    return false;
}

bool text_table_refuse(Span text, bool named_as_table, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_new(text.begin, span_size(text));
    char separator = sheet_separator(sheet);
    SheetRow header;
    if (separator == ' ' || !sheet_next(sheet, &header, NULL) || header.count < 2 ||
        !(named_as_table || looks_like_header(&header, text, separator)))
        return true;
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(WordyColumn));
    g_array_set_clear_func(columns, clear_column);
    for (size_t i = 0; i < header.count; i++) {
        WordyColumn column = {field_name(&header.fields[i]), 0};
        g_array_append_val(columns, column);
    }
    return !survey_rows(sheet, columns, named_as_table) || offer_columns(columns, error);
}
