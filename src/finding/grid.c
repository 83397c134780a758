#include "finding/grid.h"

#include "base/display.h"

#define GAP 2
#define WIDEST_ALIGNED 60 /* one long cell must not widen a million rows */

typedef struct {
    const char *heading;
    bool numeric;
    int before, after; /* the widest text on each side of the point of alignment */
    GPtrArray *cells;
} Column;

struct Grid {
    GArray *columns;
    GStringChunk *texts;
    guint rows;
};

Grid *grid_new(void)
{
    Grid *grid = g_new0(Grid, 1);
    grid->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    grid->texts = g_string_chunk_new(1 << 14);
    return grid;
}

static Column *column_at(const Grid *grid, guint index)
{
    return &g_array_index(grid->columns, Column, index);
}

void grid_free(Grid *grid)
{
    for (guint i = 0; i < grid->columns->len; i++)
        g_ptr_array_unref(column_at(grid, i)->cells);
    g_array_unref(grid->columns);
    g_string_chunk_free(grid->texts);
    g_free(grid);
}

guint grid_add_column(Grid *grid, const char *heading, bool numeric)
{
    Column column = {g_string_chunk_insert(grid->texts, heading), numeric, 0, 0, g_ptr_array_new()};
    g_array_append_val(grid->columns, column);
    return grid->columns->len - 1;
}

static int width_before(const Column *column, const char *text)
{
    int width = 0;
    while (column->numeric && (g_ascii_isdigit(text[width]) || text[width] == '-'))
        width++;
    return column->numeric && !width ? MIN(1, display_width(text)) : width;
}

void grid_set(Grid *grid, guint column, size_t row, const char *text)
{
    Column *to = column_at(grid, column);
    grid->rows = MAX(grid->rows, (guint)row + 1);
    if (!*text)
        return;
    while (to->cells->len <= row)
        g_ptr_array_add(to->cells, NULL);
    to->cells->pdata[row] = g_string_chunk_insert(grid->texts, text);
    int before = width_before(to, text);
    int after = display_width(text) - before;
    if (before + after <= WIDEST_ALIGNED) {
        to->before = MAX(to->before, before);
        to->after = MAX(to->after, after);
    }
}

/* A heading may run on over a next column that has none, which keeps fractions by their decimals.
 */
static bool shares_heading(const Grid *grid, guint index)
{
    const Column *next = index + 1 < grid->columns->len ? column_at(grid, index + 1) : NULL;
    return next && next->cells->len && !*next->heading;
}

/* Row -1 is the headings. */
static void print_row(const Grid *grid, gssize row, GString *out)
{
    int start = 0, written = 0, heading_end = 0;
    for (guint i = 0; i < grid->columns->len; i++) {
        const Column *column = column_at(grid, i);
        if (!column->cells->len)
            continue;
        const char *text = row < 0                    ? column->heading
                           : row < column->cells->len ? column->cells->pdata[row]
                                                      : NULL;
        if (text && *text) { /* spaces are written only before a text, so that none trail */
            int lead = row < 0 ? 0 : MAX(0, column->before - width_before(column, text));
            for (int at = MAX(start + lead, written ? written + GAP : 0); written < at; written++)
                g_string_append_c(out, ' ');
            display_append(out, text);
            written += display_width(text);
        }
        heading_end = MAX(heading_end, start + display_width(column->heading));
        start += column->before + column->after;
        start = (shares_heading(grid, i) ? start : MAX(start, heading_end)) + GAP;
    }
    g_string_append_c(out, '\n');
}

void grid_print(const Grid *grid, GString *out)
{
    bool headed = false;
    for (guint i = 0; i < grid->columns->len; i++)
        headed |= column_at(grid, i)->cells->len && *column_at(grid, i)->heading;
    for (gssize row = headed ? -1 : 0; row < grid->rows; row++)
        print_row(grid, row, out);
}
