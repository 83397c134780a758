#include "working/write/fold.h"

#include <string.h>

static int measure_math(const Margins *margins, const char *math)
{
    return margins->measure(margins->working, math, true);
}

static int measure_start(const Margins *margins, const char *math, size_t length)
{
    g_autofree char *piece = g_strndup(math, length);
    return measure_math(margins, piece);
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

/* How much of `math` goes on a line. It ends after a term outside brackets if it can, else after
 * one inside, else after a factor; it has at least one factor. */
static size_t line_length(const Margins *margins, const char *math, int room)
{
    size_t outer = 0, inner = 0, factors = 0;
    bool bracketed = false;
    for (size_t end = 1; math[end - 1]; end++) {
        bracketed = math[end - 1] == '[' || (bracketed && math[end - 1] != ']');
        bool term = !math[end] || starts_term(math + end);
        if (!term && !starts_factor(math + end))
            continue;
        if (measure_start(margins, math, end) > room)
            return outer ? outer : inner ? inner : factors ? factors : end;
        *(!term ? &factors : bracketed ? &inner : &outer) = end;
    }
    return strlen(math);
}

/* False if a line is too long even so. */
static bool fold_side(const Margins *margins, const char *left, const char *side, int room,
                      GArray *lines)
{
    bool fits = true;
    for (bool first = true; *side; first = false) {
        int left_over = room - (first ? 0 : margins->column_gap);
        size_t length = line_length(margins, side, left_over);
        fits &= measure_start(margins, side, length) <= left_over;
        FoldedLine line = {first ? left : "", first, g_strndup(side, length)};
        g_array_append_val(lines, line);
        side += length + (side[length] == ' ');
    }
    return fits;
}

static bool fold_all(const Margins *margins, const GPtrArray *equations, int widest_left,
                     GArray *lines)
{
    int taken = 0;
    for (guint i = 0; i < equations->len; i++) {
        int width = measure_math(margins, *(char **)equations->pdata[i]);
        taken = width <= widest_left ? MAX(taken, width) : taken;
    }
    int room = margins->width - taken - measure_math(margins, " = ");
    bool fits = true;
    for (guint i = 0; i < equations->len; i++) {
        char **sides = equations->pdata[i];
        const char *left = sides[0];
        if (measure_math(margins, left) > widest_left) {
            g_array_append_vals(lines, &(FoldedLine){"", false, g_strdup(left)}, 1);
            left = "";
        }
        g_autofree char *whole = g_strjoinv(" = ", sides + 1);
        if (measure_math(margins, whole) <= room)
            fold_side(margins, left, whole, room, lines);
        else
            for (size_t side = 1; sides[side]; side++)
                fits &= fold_side(margins, side == 1 ? left : "", sides[side], room, lines);
    }
    return fits;
}

static void line_clear(gpointer line)
{
    g_free(((FoldedLine *)line)->right);
}

GArray *fold_equations(const Margins *margins, const WorkingPart *equations)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(FoldedLine));
    g_array_set_clear_func(lines, line_clear);
    if (!fold_all(margins, equations->equations, margins->width, lines))
        fold_all(margins, equations->equations, margins->width / 6, g_array_set_size(lines, 0));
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
        used += measure_math(margins, grid->text) + measure_math(margins, " = ");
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
