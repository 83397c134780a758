#include "format/read/sample.h"

#include <string.h>

/* Of a very wide table fewer rows tell as much. */
#define WIDE_CELLS 200u
#define ENOUGH_WIDE_ROWS 3u

#define MAX_CELL_BYTES 100000u

bool cell_is_number(const char *cell)
{
    return number_is_written(cell, strlen(cell));
}

bool cell_is_void(const char *text, size_t length)
{
    return length == 0 || (length == 1 && (*text == '-' || *text == '.')) ||
           (length == 3 && (memcmp(text, "–", 3) == 0 || memcmp(text, "—", 3) == 0));
}

bool cell_is_whole(const char *cell)
{
    return *cell && !cell[strspn(cell, G_CSET_DIGITS)];
}

bool cell_is_word(const char *cell)
{
    size_t length = strlen(cell);
    return !number_is_written(cell, length) && !cell_is_void(cell, length) &&
           !cell_is_star(cell, length);
}

bool names_are_alike(const char *one, const char *other)
{
    g_autofree char *folded = name_fold(one), *other_folded = name_fold(other);
    return *folded && g_str_equal(folded, other_folded);
}

bool offer_header(GError **error, const char *otherwise)
{
    error_offer(error, "header", NULL, "if it is a heading");
    return error_offer(error, "no-header", NULL, "if it is %s", otherwise);
}

static SampleRow describe(const SheetRow *from, const char *label)
{
    SampleRow row = {
        .cell = g_new0(char *, from->count + 1), .count = from->count, .line = from->line};
    size_t stars = 0;
    for (size_t i = 0; i < from->count; i++) {
        bool labels = i == 0 && label && field_is(from->fields, label);
        const Field *field = labels ? &(Field){.text = ""} : &from->fields[i];
        row.cell[i] = field_name(field);
        if (field->length == 0)
            continue;
        double value = 0;
        bool number = number_parse(field->text, field->length, &value, NULL) ||
                      number_is_written(field->text, field->length) ||
                      (row.extent > 0 && cell_is_void(field->text, field->length));
        if (row.extent == 0) {
            row.opens_quoted = field->quoted;
            row.first = i;
            row.opens_with_word = !number;
        }
        row.extent = i + 1;
        row.numbers += number;
        row.words += !number;
        row.sum += value;
        stars += cell_is_star(field->text, field->length);
    }
    if (stars > 0 && (row.numbers > 0 || (row.first == 0 && stars > 1 && stars == row.words))) {
        row.opens_with_word = cell_is_word(row.cell[row.first]);
        row.numbers += stars;
        row.words -= stars;
        row.sum = MAX(row.sum, 1);
    }
    return row;
}

Sheet *sample_sheet(const Sample *sample, const Source *source)
{
    Sheet *sheet = sheet_new_separated(source->text, source->length, sample->separator);
    sheet_allow_comments(sheet);
    if (sample->columns > 0)
        sheet_keep_columns(sheet, sample->columns);
    return sheet;
}

bool sample_take(Sample *sample, const Source *source, GError **error)
{
    g_autoptr(Sheet) sheet = sample_sheet(sample, source);
    size_t wide_rows = 0;
    while (sample->count < SAMPLE_ROWS && wide_rows < ENOUGH_WIDE_ROWS) {
        SheetRow row;
        if (!sheet_next(sheet, &row, error))
            return source_blame(source, 0, error);
        if ((sample->whole = row.count == 0))
            break;
        for (size_t i = 0; i < row.count; i++)
            if (row.fields[i].length > MAX_CELL_BYTES)
                return source_fail(
                    source, row.line, error,
                    "A cell of %s bytes is past the limits of a name and of a number.",
                    number_grouped(row.fields[i].length).text);
        sample->row[sample->count] = describe(&row, sample->label);
        wide_rows +=
            sample->row[sample->count].numbers + sample->row[sample->count].words > WIDE_CELLS;
        sample->count++;
    }
    return sample->count > 0 || source_fail(source, 0, error, "There is nothing in it to read.");
}

void sample_clear(Sample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        g_strfreev(sample->row[i].cell);
    g_free(sample->label);
}

size_t sample_count_rows(const Sample *sample, const Source *source)
{
    g_autoptr(Sheet) sheet = sample_sheet(sample, source);
    size_t count = 0;
    for (SheetRow row; sheet_next(sheet, &row, NULL) && row.count > 0;)
        count++;
    return count;
}

const SampleRow *sample_row_at(const Sample *sample, size_t line)
{
    for (const SampleRow *row = sample->row; row < sample->row + sample->count; row++)
        if (row->line == line)
            return row;
    return NULL;
}

bool sample_row_has(const SampleRow *row, size_t first, const char *name)
{
    for (size_t i = first; i < row->extent; i++)
        if (names_are_alike(row->cell[i], name))
            return true;
    return false;
}

bool sample_row_counts_up(const SampleRow *row, size_t first)
{
    if (first + 2 > row->extent)
        return false;
    size_t base = strcmp(row->cell[first], "1") == 0;
    for (size_t i = first; i < row->extent; i++)
        if (strcmp(row->cell[i], number_whole(base + i - first).text) != 0)
            return false;
    return true;
}

bool sample_row_has_decimal(const SampleRow *row)
{
    for (size_t i = 0; i < row->extent; i++)
        if (strpbrk(row->cell[i], ".,/%") && cell_is_number(row->cell[i]))
            return true;
    return false;
}
