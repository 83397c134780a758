/* Tells a list of edges from a matrix, and its headings from its edges. */
#include "format/read/sample.h"

#include <string.h>

static size_t find_heading(const SampleRow *row, const char *const *words)
{
    for (size_t i = 0; i < row->extent; i++) {
        g_autofree char *word = name_fold(row->cell[i]);
        if (g_strv_contains(words, word))
            return i;
    }
    return SIZE_MAX;
}

/* Whether the row is a header in the usual words, which may also put the columns in any order. */
static bool read_header(const SampleRow *row, EdgeColumns *columns)
{
    static const char *const from[] = {"from", "source", "src", "origin", "fromnodeid", "var1",
                                       "fra",  "von",    "из",  "откуда", NULL};
    static const char *const to[] = {"to",   "target", "dst",  "dest", "destination", "tonodeid",
                                     "var2", "til",    "nach", "в",    "куда",        NULL};
    static const char *const weight[] = {"weight", "probability", "prob", "p", "count",
                                         "n",      "value",       "freq", NULL};
    if (row->numbers > 0 || row->extent > 8)
        return false;
    EdgeColumns found = {find_heading(row, from), find_heading(row, to), find_heading(row, weight),
                         row->extent};
    if (found.from == SIZE_MAX || found.to == SIZE_MAX)
        return false;
    if (found.weight == SIZE_MAX && MAX(found.from, found.to) + 2 == row->extent)
        found.weight = row->extent - 1;
    if (found.weight == SIZE_MAX && row->extent == 2)
        found = (EdgeColumns){found.from, found.to, 2, 3};
    *columns = found;
    return true;
}

static bool has_attributes(const SampleRow *row)
{
    return row->extent > 2 && row->cell[2][0] == '{';
}

static bool is_edge(const SampleRow *row)
{
    return row->first == 0 && row->extent > 1 && row->cell[1][0] &&
           (row->extent == 2 || has_attributes(row) ||
            (row->extent == 3 && g_ascii_isgraph(row->cell[2][0])));
}

static bool is_probability(const char *cell)
{
    double value;
    return number_parse(cell, strlen(cell), &value, NULL) && value <= 1;
}

bool edges_recognized(const Sample *sample, const Layout *layout)
{
    EdgeColumns columns;
    if (layout->certain)
        return false;
    for (size_t i = 0; i < MIN(sample->count, MAX_TITLE_ROWS); i++)
        if (read_header(&sample->row[i], &columns))
            return true;

    size_t edges = 0, second_words = 0, rows = sample->count - layout->first_row;
    bool probabilities = true, decimals = false;
    for (const SampleRow *row = sample->row + layout->first_row; row < sample->row + sample->count;
         row++) {
        if (!is_edge(row))
            continue;
        edges++;
        second_words +=
            !cell_is_number(row->cell[1]) && !cell_is_void(row->cell[1], strlen(row->cell[1]));
        probabilities &=
            is_probability(row->cell[1]) && (layout->named_rows || is_probability(row->cell[0]));
        decimals |= strpbrk(row->cell[1], "./%") != NULL;
    }
    if (2 * edges <= rows || (probabilities && decimals) ||
        (layout->header && layout->header->first > 0))
        return false;
    bool names = layout->named_rows || layout->header;
    if (2 * second_words > edges || (names && second_words > 0 && !decimals))
        return true;
    const SampleRow *first = &sample->row[layout->first_row];
    size_t least = layout->header ? layout->width : first->extent - layout->first_column;
    bool edge_above = layout->header && layout->header->numbers > 0 && layout->header->words > 0;
    return !sample->whole || rows < least || rows > layout->width || edge_above;
}

/* Whether a word of the row turns up as a state below it. Of a long row only the first two count.
 */
static bool names_a_state(const Sample *sample, size_t index)
{
    const SampleRow *row = &sample->row[index];
    for (size_t i = 0; i < (row->extent <= 4 ? row->extent : 2); i++)
        for (const SampleRow *below = row + 1; below < sample->row + sample->count; below++)
            if (*row->cell[i] && below->count > 1 && is_edge(below) &&
                (strcmp(row->cell[i], below->cell[0]) == 0 ||
                 strcmp(row->cell[i], below->cell[1]) == 0))
                return true;
    return false;
}

/* Whether the row is a title or a header in other words, and certainly no edge. */
static bool is_heading(const Sample *sample, size_t index)
{
    const SampleRow *row = &sample->row[index], *last = &sample->row[sample->count - 1];
    if (row == last || names_a_state(sample, index) || has_attributes(row))
        return false;
    if (row->extent != 2)
        return row->extent != 3 || !cell_is_number(row->cell[2]);
    for (const SampleRow *other = row + 1; other <= last; other++)
        if (other->words > 0 && other->extent == 2)
            return false;
    return row->words == 2 || (row->words == 1 && last->extent == 3);
}

size_t edges_find_first(const Sample *sample, EdgeColumns *columns, bool *guessed)
{
    size_t index = 0;
    for (size_t i = 0; i < MIN(sample->count, MAX_TITLE_ROWS); i++)
        if (read_header(&sample->row[i], columns) && !names_a_state(sample, i))
            return i + 1;
    *columns = (EdgeColumns){0, 1, 2, 3};
    while (index < MAX_TITLE_ROWS && is_heading(sample, index))
        index++;
    *guessed = index > 0;
    return index;
}
