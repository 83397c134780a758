/* Two tables and their product, with the working of each cell. A power is shown as the power before
 * it times the table. */
#include "base/display.h"
#include "chain/run/product.h"
#include "options/typed.h"
#include "questions/chain/results.h"
#include "tui/views/cursor.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/scroll.h"

#define SIGN_WIDTH 3

enum {
    LEFT,
    RIGHT,
    PRODUCT,
    TABLE_COUNT
};

/* Signs may stand between the tables, as in (2 1; 1 1)^3 or x·A. */
static size_t sign_length(const char *at)
{
    return *at && strchr(" *^", *at)                                ? 1
           : g_str_has_prefix(at, "·") || g_str_has_prefix(at, "×") ? 2
                                                                    : 0;
}

bool product_short_form(G_GNUC_UNUSED App *app, const char *text, Arguments *arguments,
                        G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    int depth = 0;
    for (const char *at = text; *at;) {
        size_t sign = depth > 0 ? 0 : sign_length(at);
        depth += (*at == '[' || *at == '(') - (*at == ']' || *at == ')');
        if (sign || (depth == 1 && at > text && strchr("])", at[-1]) && strchr("[(", *at)))
            g_string_append_c(spaced, ' ');
        g_string_append_len(spaced, at, !sign);
        at += MAX(sign, 1);
    }
    g_auto(GStrv) words = typed_words(spaced->str);
    for (guint i = g_strv_length(words); i-- > 0;)
        g_ptr_array_insert(arguments->operands, 0, g_strdup(words[i]));
    return true;
}

/* The part of a table that is in sight. */
typedef struct {
    const Matrix *matrix;
    size_t first_row, first_column;
    int rows, columns, cell_width;
} Window;

static NumberText cell_text(const Matrix *matrix, size_t row, size_t column)
{
    return working_number(matrix->cells, row * matrix->columns + column);
}

static Window window_on(const Matrix *matrix, size_t row, size_t column, int width, int height)
{
    Window window = {.matrix = matrix, .rows = (int)MIN(matrix->rows, (size_t)MAX(height, 1))};
    window.first_row = scroll_follow(0, row, window.rows, matrix->rows);
    size_t near = scroll_follow(0, column, width, matrix->columns);
    for (int i = 0; i < window.rows; i++)
        for (size_t j = near; j < MIN(near + (size_t)MAX(width, 1), matrix->columns); j++)
            window.cell_width =
                MAX(window.cell_width,
                    display_width(cell_text(matrix, window.first_row + (size_t)i, j).text) + 2);
    window.columns =
        (int)MIN(matrix->columns, (size_t)MAX((width - 2) / MAX(window.cell_width, 1), 1));
    window.first_column = scroll_follow(0, column, window.columns, matrix->columns);
    return window;
}

static int window_width(const Window *window)
{
    return window->columns * window->cell_width + 2;
}

static void paint_brackets(Area area, const Window *window)
{
    const Matrix *matrix = window->matrix;
    int right = area.width - 1, bottom = area.height - 1;
    bool cut_right = window->first_column + (size_t)window->columns < matrix->columns;
    area_fill(area_part(area, 0, 1, 1, window->rows), STYLE_FAINT,
              window->first_column ? U'…' : U'│');
    area_fill(area_part(area, right, 1, 1, window->rows), STYLE_FAINT, cut_right ? U'…' : U'│');
    area_put(area, 0, 0, STYLE_FAINT, U'┌');
    area_put(area, right, 0, STYLE_FAINT, U'┐');
    area_put(area, 0, bottom, STYLE_FAINT, U'└');
    area_put(area, right, bottom, STYLE_FAINT, U'┘');
    if (window->first_row > 0)
        area_put(area, right / 2, 0, STYLE_FAINT, U'⋮');
    if (window->first_row + (size_t)window->rows < matrix->rows)
        area_put(area, right / 2, bottom, STYLE_FAINT, U'⋮');
}

/* The row of LEFT and the column of RIGHT that make the selected cell stand out. */
static void paint_window(const View *view, Area area, const Window *window, size_t which)
{
    area = area_part(area, 0, (area.height - window->rows - 2) / 2, area.width, window->rows + 2);
    paint_brackets(area, window);
    for (int i = 0; i < window->rows; i++)
        for (int j = 0; j < window->columns; j++) {
            size_t row = window->first_row + (size_t)i, column = window->first_column + (size_t)j;
            bool marked =
                (which == RIGHT || row == view->row) && (which == LEFT || column == view->column);
            Area cell = area_part(area, 1 + j * window->cell_width, 1 + i, window->cell_width, 1);
            area_text_right(cell, 0, 0, cell.width - 1, STYLE_PLAIN,
                            view->hidden && which == PRODUCT
                                ? "?"
                                : cell_text(window->matrix, row, column).text);
            if (marked)
                area_restyle(cell,
                             STYLE_ACCENT | STYLE_BOLD | (which == PRODUCT ? STYLE_REVERSE : 0));
            if (marked && which == LEFT && j == 0)
                area_put(area, 0, 1 + i, STYLE_ACCENT, U'▸');
            if (marked && which == RIGHT && i == 0)
                area_put(area, (j + 1) * window->cell_width - 1, 0, STYLE_ACCENT, U'▾');
        }
}

static void paint_tables(const View *view, Area area)
{
    const ProductResult *result = view->answer->result;
    const Matrix *tables[] = {result->left, result->right, result->product};
    size_t first = result->left ? LEFT : PRODUCT;
    Window windows[TABLE_COUNT];
    int room = area.width - (first == LEFT ? 2 * SIGN_WIDTH : 0);
    for (size_t i = first; i < TABLE_COUNT; i++) {
        windows[i] = window_on(tables[i], i == RIGHT ? 0 : view->row, i == LEFT ? 0 : view->column,
                               room / (int)(TABLE_COUNT - i), area.height - 2);
        room -= window_width(&windows[i]);
    }
    area_cut_left(&area, MAX(room, 0) / 2);
    for (size_t i = first; i < TABLE_COUNT; i++) {
        if (i > first)
            area_put(area_cut_left(&area, SIGN_WIDTH), 1, (area.height - 1) / 2, STYLE_BOLD,
                     i == RIGHT ? U'·' : '=');
        paint_window(view, area_cut_left(&area, window_width(&windows[i])), &windows[i], i);
    }
}

/* The working of the selected cell, and of as many around it as there is room for. */
static void paint_working(const View *view, Area inside)
{
    const ProductResult *result = view->answer->result;
    size_t columns = view->columns, count = view->rows * columns;
    size_t selected = view->row * columns + view->column;
    size_t cell = scroll_follow(
        0, selected, count <= (size_t)inside.height ? inside.height : inside.height / 2, count);
    for (int y = 0; cell < count && y < inside.height; cell++) {
        g_autofree char *working = sum_of_product(result->left, result->right, result->product,
                                                  cell / columns, cell % columns);
        g_autofree char *line = g_strdup_printf("row %zu · column %zu:  %s", cell / columns + 1,
                                                cell % columns + 1, working);
        y = paragraph_paint(inside, y, cell == selected ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN,
                            line);
    }
}

void product_paint(View *view, Area area)
{
    const ProductResult *result = view->answer->result;
    g_autoptr(GString) title = g_string_new("product");
    if (result->is_power)
        g_string_printf(title, "M^%s", number_grouped(result->exponent).text);
    if (result->is_power && result->left)
        g_string_printf(title, "M^%s · M = M^%s", number_grouped(result->exponent - 1).text,
                        number_grouped(result->exponent).text);
    if (result->left && view->why && !view->hidden) {
        size_t tallest = MAX(result->left->rows, result->right->rows);
        int spare = area.height - 4 - (int)MIN(tallest, 100);
        int wanted = (int)MIN(view->rows * view->columns, 100) + 3;
        paint_working(view,
                      area_box(area_cut_bottom(&area, MAX(MIN(wanted, spare), 5)), "working"));
    }
    paint_tables(view, area_box(area, title->str));
}

static const Command commands[] = {VIEW_COMMANDS(SIDEWAYS_ARROWS), {0}};

const Look product_look = {VIEW_PANE("Product", commands), "multiply", product_short_form,
                           .paint = product_paint};
