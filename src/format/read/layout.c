/* Tells a matrix's title rows, header and row names from its numbers. */
#include "format/read/sample.h"

#include <math.h>
#include <string.h>

static size_t filled(const SampleRow *row)
{
    return row->numbers + row->words;
}

static bool has_name(const SampleRow *header, size_t first, const char *name)
{
    g_autofree char *wanted = name_fold(name);
    for (size_t i = first; i < header->extent; i++) {
        g_autofree char *folded = name_fold(header->cell[i]);
        if (*folded && strcmp(folded, wanted) == 0)
            return true;
    }
    return false;
}

/* Whether the cells from `first` on are 0, 1, 2... or 1, 2, 3... */
static bool counts_up(const SampleRow *row, size_t first)
{
    if (first + 2 > row->extent)
        return false;
    size_t base = strcmp(row->cell[first], "1") == 0;
    for (size_t i = first; i < row->extent; i++)
        if (strcmp(row->cell[i], number_whole(base + i - first).text) != 0)
            return false;
    return true;
}

/* A header may lack the cell above the row names. */
static bool lacks_corner(const SampleRow *header, const SampleRow *next)
{
    return header->first == 0 && header->count + 1 == next->count;
}

static bool all_sum_to_one(const Sample *sample, size_t first)
{
    for (size_t i = first; i < sample->count; i++)
        if (sample->row[i].words > 0 || fabs(sample->row[i].sum - 1) > 0.03)
            return false;
    return true;
}

/* Whether the row, after a corner, holds the names that open the rows below it. This is the one
 * sure sign of a header whose names are numbers. */
static bool names_rows_below(const Sample *sample, size_t index)
{
    if (index + 1 >= sample->count)
        return false;
    const SampleRow *row = &sample->row[index], *next = row + 1;
    size_t column = next->first, first_name = lacks_corner(row, next) ? 0 : column + 1;
    bool corner = first_name == 0 || row->first == first_name ||
                  (row->first == column && row->opens_with_word);
    bool gapless = filled(row) == row->extent - row->first;
    if (!corner || !gapless || next->words > next->opens_with_word || all_sum_to_one(sample, index))
        return false;
    if (row->words > 1)
        return has_name(row, first_name, next->cell[column]) && next->numbers + 1 >= next->words;
    for (const SampleRow *below = next; below < sample->row + sample->count; below++)
        if (below->numbers > 0 && !has_name(row, first_name, below->cell[below->first]))
            return false;
    return true;
}

static bool has_decimal(const SampleRow *row)
{
    for (size_t i = 0; i < row->extent; i++)
        if (strpbrk(row->cell[i], ".,/%") && cell_is_number(row->cell[i]))
            return true;
    return false;
}

/* Numbers after at most a name; or mostly decimals, among which a word is a mistake to report. */
static bool holds_numbers(const SampleRow *row)
{
    return row->numbers > 0 &&
           (row->words <= row->opens_with_word ||
            (row->numbers + row->opens_with_word >= row->words && has_decimal(row)));
}

/* Whether a row such as "Table 1" only looks like a name and a number. */
static bool is_numbered_title(const Sample *sample, size_t index)
{
    const SampleRow *row = &sample->row[index], *next = row + 1;
    if (index + 2 >= sample->count || row->numbers > 1 || (index > 0 && filled(row - 1) > 2))
        return false;
    return (next->numbers == 0 && next->words > 1) || names_rows_below(sample, index + 1) ||
           (row->opens_with_word && !next->opens_with_word && filled(row) < filled(next));
}

static bool numbers_columns(const SampleRow *row, const SampleRow *next)
{
    return (row->first == next->first + 1 || lacks_corner(row, next)) &&
           counts_up(row, row->first) &&
           (next->opens_with_word || strcmp(next->cell[next->first], "0") == 0 ||
            strcmp(next->cell[next->first], "1") == 0);
}

static size_t count_rows(const Sample *sample, const Source *source)
{
    g_autoptr(Sheet) sheet = sample_sheet(sample, source);
    size_t count = 0;
    for (SheetRow row; sheet_next(sheet, &row, NULL) && row.count > 0;)
        count++;
    return count;
}

/* As pandas writes a table without its index. */
static bool numbers_square_below(const Sample *sample, size_t index, const Source *source)
{
    const SampleRow *row = &sample->row[index];
    if (!counts_up(row, 0) || index + 1 == sample->count ||
        (row->extent <= 3 && !(has_decimal(row + 1) && all_sum_to_one(sample, index + 1))))
        return false;
    return count_rows(sample, source) == index + 1 + row->extent;
}

static void find_rows(const Sample *sample, const Source *source, bool square, Layout *layout)
{
    for (size_t i = 0; i < MIN(sample->count, MAX_TITLE_ROWS + 2); i++) {
        const SampleRow *row = &sample->row[i];
        layout->certain = names_rows_below(sample, i);
        if (layout->certain || (i + 1 < sample->count && numbers_columns(row, row + 1)) ||
            (square && numbers_square_below(sample, i, source))) {
            layout->header = row;
            layout->first_row = i + 1;
            return;
        }
        bool listed = layout->header && filled(row) > 1 && layout->header->first > row->first &&
                      has_name(layout->header, 0, row->cell[row->first]);
        if (listed || (holds_numbers(row) && !is_numbered_title(sample, i))) {
            layout->first_row = i;
            return;
        }
        if (!layout->header || filled(row) > 1 || filled(layout->header) == 1)
            layout->header = row;
    }
    layout->header = NULL;
}

/* Whether the last row of words above the numbers names the columns, rather than being a title. */
static bool is_header(const Sample *sample, const SampleRow *header, const SampleRow *row,
                      bool no_corner)
{
    if (sample->separator != ' ')
        return no_corner || filled(header) > 1 || header->extent >= row->count;
    const char *last = header->cell[header->count - 1];
    bool set_apart =
        row + 1 < sample->row + sample->count && row->line - row[-1].line > row[1].line - row->line;
    return (no_corner || header->count == row->count) && !set_apart &&
           !g_str_has_suffix(last, "=") && !g_str_has_suffix(last, ":");
}

Layout layout_find(const Sample *sample, const Source *source, bool square)
{
    Layout layout = {0};
    find_rows(sample, source, square, &layout);
    const SampleRow *row = &sample->row[MIN(layout.first_row, sample->count - 1)];
    const SampleRow *header = layout.header;

    bool no_corner = header && lacks_corner(header, row) && header->extent == header->count &&
                     (row->extent == row->count || row->opens_with_word);
    if (header && !layout.certain && !is_header(sample, header, row, no_corner)) {
        layout.header = header = NULL;
        no_corner = false;
    }
    bool dash = cell_is_void(row->cell[row->first], strlen(row->cell[row->first]));
    layout.named_rows = layout.certain || (row->opens_with_word && !dash) ||
                        (header && (no_corner || header->first > row->first));
    if (layout.named_rows)
        layout.first_column = row->first + 1;
    else if (header)
        layout.first_column = header->first;
    layout.first_name = no_corner ? 0 : layout.first_column;
    layout.width = header ? header->extent - MIN(layout.first_name, header->extent)
                          : row->count - layout.first_column;
    return layout;
}
