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

static SampleRow describe(const SheetRow *from)
{
    SampleRow row = {
        .cell = g_new0(char *, from->count + 1), .count = from->count, .line = from->line};
    for (size_t i = 0; i < from->count; i++) {
        const Field *field = &from->fields[i];
        row.cell[i] = field_name(field);
        if (field->length == 0)
            continue;
        double value = 0;
        bool number = number_parse(field->text, field->length, &value, NULL) ||
                      number_is_written(field->text, field->length) ||
                      (row.extent > 0 && cell_is_void(field->text, field->length));
        if (row.extent == 0) {
            row.first = i;
            row.opens_with_word = !number;
        }
        row.extent = i + 1;
        row.numbers += number;
        row.words += !number;
        row.sum += value;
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
        sample->row[sample->count] = describe(&row);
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
}
