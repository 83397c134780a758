/* The Matrix Market exchange format, for real matrices. */
#include "chain/store/triplets.h"
#include "format/read/readers.h"
#include "format/sheet/lines.h"

#define BANNER "%%MatrixMarket"
#define BANNER_BYTES 100u

typedef struct {
    const Source *source;
    Table *table;
    Triplets *triplets;
    Lines lines;
    const char *at; /* in the present line */
    bool coordinate, symmetric, skew;
} Reader;

/* Either half of the banner will do: under a damaged one the lines would pass for edges. */
bool market_recognized(const Source *source)
{
    Lines lines = lines_of(source->text, source->length);
    return lines_next_filled(&lines) &&
           pattern_end(
               "(?i)^%+ ?MatrixMarket|matrix\\s+(coordinate|array)\\s+(real|integer|pattern)\\s",
               lines.text, MIN(line_length(&lines), BANNER_BYTES));
}

/* Empty at the end of the line. */
static Field next_word(Reader *reader)
{
    const char *end = reader->lines.end, *first = after_blanks(reader->at, end);
    for (reader->at = first; reader->at < end && !blank_at(reader->at, end);)
        reader->at++;
    return (Field){first, (size_t)(reader->at - first), false};
}

static bool next_line(Reader *reader)
{
    while (lines_next_filled(&reader->lines))
        if (*(reader->at = reader->lines.text) != '%')
            return true;
    return false;
}

static bool is(Field word, const char *text)
{
    return word.length == strlen(text) && g_ascii_strncasecmp(word.text, text, word.length) == 0;
}

static bool read_banner(Reader *reader, GError **error)
{
    reader->at = lines_next_filled(&reader->lines) ? reader->lines.text : reader->lines.end;
    Field banner = next_word(reader), object = next_word(reader), format = next_word(reader);
    Field field = next_word(reader), symmetry = next_word(reader);
    reader->coordinate = is(format, "coordinate");
    reader->skew = is(symmetry, "skew-symmetric");
    reader->symmetric = reader->skew || is(symmetry, "symmetric");
    reader->table->unweighted = reader->coordinate && is(field, "pattern");
    if (is(field, "complex") || is(symmetry, "hermitian"))
        return fail(error, ERROR_INPUT, "The matrix is complex; write it as real.");
    bool real = is(field, "real") || is(field, "double") || is(field, "integer") ||
                is(field, "unsigned-integer");
    if (is(banner, BANNER) && is(object, "matrix") && (reader->coordinate || is(format, "array")) &&
        (real || reader->table->unweighted) && (reader->symmetric || is(symmetry, "general")))
        return true;
    return fail(error, ERROR_INPUT,
                "The first line should be like \"%s matrix coordinate real general\".", BANNER);
}

/* Saturates, so that a huge number meets the limits. */
static bool read_whole(Reader *reader, guint64 *number)
{
    Field word = next_word(reader);
    *number = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (!g_ascii_isdigit(word.text[i]))
            return false;
        *number = *number >= G_MAXUINT64 / 10 ? G_MAXUINT64
                                              : *number * 10 + (guint64)(word.text[i] - '0');
    }
    return word.length > 0;
}

static bool read_size(Reader *reader, guint64 *entries, GError **error)
{
    guint64 rows, columns;
    if (!next_line(reader) || !read_whole(reader, &rows) || !read_whole(reader, &columns) ||
        (reader->coordinate && !read_whole(reader, entries)) || next_word(reader).length > 0)
        return fail(error, ERROR_INPUT, "Expected the size: ROWS COLUMNS%s.",
                    reader->coordinate ? " ENTRIES" : "");
    if (!draft_check_size(MAX(rows, columns), error))
        return false;
    if (rows == 0 || columns == 0)
        return fail(error, ERROR_INPUT, "The matrix is empty.");
    if (reader->symmetric && rows != columns)
        return fail(error, ERROR_INPUT, "A symmetric matrix must be square.");
    reader->table->row_count = rows;
    reader->table->column_count = columns;
    if (!reader->coordinate)
        *entries =
            !reader->symmetric ? rows * columns : rows * (reader->skew ? rows - 1 : rows + 1) / 2;
    return true;
}

static TypedNumber negated(Pool *pool, TypedNumber entry)
{
    fmpq_t fraction;
    fmpq_init(fraction);
    entry_fraction(entry, fraction);
    fmpq_neg(fraction, fraction);
    entry_from_fraction(pool, fraction, &entry);
    fmpq_clear(fraction);
    return entry;
}

static bool read_value(Reader *reader, State row, State column, GError **error)
{
    Rows *rows = &reader->table->rows;
    TypedNumber entry = {.value = 1};
    if (!reader->table->unweighted) {
        Field word = next_word(reader);
        if (!entry_parse(&rows->pool, word.text, word.length, DIGITS_AS_PRINTED, &entry, error))
            return false;
    }
    if (next_word(reader).length > 0)
        return fail(error, ERROR_INPUT, "There is more on this line than one entry.");
    if (entry.value == 0)
        return true;
    if (!triplets_add(reader->triplets, row, column, entry, error))
        return false;
    return !reader->symmetric || row == column ||
           triplets_add(reader->triplets, column, row,
                        reader->skew ? negated(&rows->pool, entry) : entry, error);
}

static bool read_entries(Reader *reader, guint64 entries, GError **error)
{
    const Table *table = reader->table;
    reader->triplets->expected = MIN(entries, reader->source->length / 16);
    guint64 row = reader->skew, column = 1; /* an array runs down the columns */
    for (guint64 done = 0; done < entries; done++) {
        if (!next_line(reader))
            return fail(error, ERROR_INPUT,
                        "The file ends after %s of its %s entries; it may have been cut short.",
                        number_grouped(done).text, number_grouped(entries).text);
        if (!reader->coordinate && row++ == table->row_count) {
            column++;
            row = reader->symmetric ? column + reader->skew : 1;
        }
        if (reader->coordinate &&
            (!read_whole(reader, &row) || !read_whole(reader, &column) ||
             row - 1 >= table->row_count || column - 1 >= table->column_count))
            return fail(error, ERROR_INPUT,
                        "An entry opens with a row from 1 to %zu and a column from 1 to %zu.",
                        table->row_count, table->column_count);
        if (!read_value(reader, (State)row - 1, (State)column - 1, error) ||
            !source_advance(reader->source, done, reader->at, error))
            return false;
    }
    return !next_line(reader) ||
           fail(error, ERROR_INPUT, "There are more than the %s entries that the size promises.",
                number_grouped(entries).text);
}

bool market_read(const Source *source, Table *table, GError **error)
{
    g_auto(Triplets) triplets = {0};
    Reader reader = {source, table, &triplets, .lines = lines_of(source->text, source->length)};
    guint64 entries = 0;
    if (!read_banner(&reader, error) || !read_size(&reader, &entries, error) ||
        !read_entries(&reader, entries, error))
        return source_blame(source, reader.lines.number, error);
    triplets_into_rows(&triplets, MAX(table->row_count, table->column_count), &table->rows);
    return true;
}
