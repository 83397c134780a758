#include "working/write/fold.h"

#include <string.h>

static int measure_math(const Margins *margins, const char *math, size_t length)
{
    g_autofree char *piece = g_strndup(math, length);
    return margins->measure(margins->working, piece, true);
}

int fold_left_width(const Margins *margins, const WorkingPart *equations)
{
    int width = 0;
    for (guint i = 0; i < equations->equations->len; i++) {
        char **sides = equations->equations->pdata[i];
        width = MAX(width, margins->measure(margins->working, sides[0], true));
    }
    return width;
}

static bool starts_term(const char *math)
{
    return g_str_has_prefix(math, " + ") || g_str_has_prefix(math, " − ") ||
           g_str_has_prefix(math, " ≈ ");
}

static bool starts_factor(const char *math)
{
    return g_str_has_prefix(math, "·") || g_str_has_prefix(math, " ÷ ");
}

/* How much of `math` goes on a line: whole terms, or failing that whole factors, at least one. */
static size_t line_length(const Margins *margins, const char *math, int room)
{
    size_t terms = 0, factors = 0;
    for (size_t end = 1; math[end - 1]; end++) {
        bool term = !math[end] || starts_term(math + end);
        if (!term && !starts_factor(math + end))
            continue;
        if (measure_math(margins, math, end) > room)
            return terms ? terms : factors ? factors : end;
        *(term ? &terms : &factors) = end;
    }
    return terms;
}

static void fold_side(const Margins *margins, const char *left, const char *side, int room,
                      GArray *lines)
{
    for (bool first = true; *side; first = false) {
        size_t length = line_length(margins, side, room - (first ? 0 : margins->column_gap));
        FoldedLine line = {first ? left : "", first, g_strndup(side, length)};
        g_array_append_val(lines, line);
        side += length + (side[length] == ' ');
    }
}

static void line_clear(gpointer line)
{
    g_free(((FoldedLine *)line)->right);
}

GArray *fold_equations(const Margins *margins, const WorkingPart *equations)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(FoldedLine));
    g_array_set_clear_func(lines, line_clear);
    int room = margins->width - fold_left_width(margins, equations) -
               margins->measure(margins->working, " = ", true);
    for (guint i = 0; i < equations->equations->len; i++) {
        char **sides = equations->equations->pdata[i];
        g_autofree char *whole = g_strjoinv(" = ", sides + 1);
        if (margins->measure(margins->working, whole, true) <= room)
            fold_side(margins, sides[0], whole, room, lines);
        else
            for (size_t side = 1; sides[side]; side++)
                fold_side(margins, side == 1 ? sides[0] : "", sides[side], room, lines);
    }
    return lines;
}

int fold_column_width(const Margins *margins, const WorkingPart *grid, size_t column)
{
    int width = 0;
    for (size_t row = 0; row < grid->grid.rows; row++) {
        const char *cell = *working_cell(&grid->grid, row, column);
        width = MAX(width, margins->measure(margins->working, cell, grid->kind == PART_MATRIX));
    }
    return width;
}

size_t fold_columns(const Margins *margins, const WorkingPart *grid, size_t first)
{
    int used = grid->kind == PART_TABLE ? fold_column_width(margins, grid, 0) : margins->column_gap;
    if (grid->text)
        used += margins->measure(margins->working, grid->text, true) +
                margins->measure(margins->working, " = ", true);
    size_t end = first, rule = grid->grid.rule_column;
    for (; end < grid->grid.columns; end++) {
        used += fold_column_width(margins, grid, end) + margins->column_gap;
        used += end == rule && end > first ? margins->column_gap : 0;
        if (used > margins->width)
            return first < rule && rule < end ? rule : MAX(end, first + 1);
    }
    return end;
}

char *fold_caption(const WorkingPart *matrix, size_t first, size_t end)
{
    if (end - first == matrix->grid.columns)
        return NULL;
    return end == first + 1 ? g_strdup_printf("column %zu:", end)
                            : g_strdup_printf("columns %zu to %zu:", first + 1, end);
}
