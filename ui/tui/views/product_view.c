/* Two tables and their product, with the working of each cell. With one table in the argument it is
 * a power, shown as the power before it times the table. */
#include "base/display.h"
#include "chain/run/product.h"
#include "chain/run/working.h"
#include "tui/views/cursor.h"
#include "tui/views/operand.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/scroll.h"

#define SIGN_WIDTH 3

enum {
    LEFT,
    RIGHT,
    PRODUCT,
    TABLE_COUNT
};

typedef struct {
    Matrix *tables[TABLE_COUNT]; /* a power below 2 has only its PRODUCT */
    bool is_power;
} Result;

static void result_free(void *data)
{
    Result *result = data;
    for (size_t i = 0; i < TABLE_COUNT; i++)
        matrix_free(result->tables[i]);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    Result *result = answer->result = g_new0(Result, 1);
    Matrix **tables = result->tables;
    g_auto(GStrv) operands = operands_split(answer->argument);
    result->is_power = !operands[1];
    for (size_t i = 0; operands[i]; i++)
        if (!(tables[result->is_power ? RIGHT : i] =
                  operand_read(operands[i], answer->draft, answer->encoding, error)))
            return false;
    tables[PRODUCT] =
        result->is_power
            ? product_power(tables[RIGHT], answer->time, ARITHMETIC_AUTO, progress, error)
            : product_multiply(tables[LEFT], tables[RIGHT], ARITHMETIC_AUTO, progress, error);
    if (!tables[PRODUCT])
        return false;
    answer->rows = tables[PRODUCT]->rows;
    answer->columns = tables[PRODUCT]->columns;
    if (!result->is_power || answer->time < 2)
        return true;
    tables[LEFT] = product_power(tables[RIGHT], answer->time - 1, ARITHMETIC_AUTO, progress, error);
    return tables[LEFT];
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
                area_restyle(cell, STYLE_ACCENT | STYLE_BOLD |
                                       (which == PRODUCT ? STYLE_REVERSE : STYLE_UNDERLINE));
        }
}

static void paint_tables(const View *view, Area area)
{
    const Result *result = view->answer->result;
    size_t first = result->tables[LEFT] ? LEFT : PRODUCT;
    Window windows[TABLE_COUNT];
    int room = area.width - (first == LEFT ? 2 * SIGN_WIDTH : 0);
    for (size_t i = first; i < TABLE_COUNT; i++) {
        windows[i] =
            window_on(result->tables[i], i == RIGHT ? 0 : view->row, i == LEFT ? 0 : view->column,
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
    Matrix *const *tables = ((const Result *)view->answer->result)->tables;
    size_t columns = view->answer->columns, count = view->answer->rows * columns;
    size_t selected = view->row * columns + view->column;
    size_t cell = scroll_follow(
        0, selected, count <= (size_t)inside.height ? inside.height : inside.height / 2, count);
    for (int y = 0; cell < count && y < inside.height; cell++) {
        g_autofree char *working = product_working(tables[LEFT], tables[RIGHT], tables[PRODUCT],
                                                   cell / columns, cell % columns);
        g_autofree char *line = g_strdup_printf("row %zu · column %zu:  %s", cell / columns + 1,
                                                cell % columns + 1, working);
        y = paragraph_paint(inside, y, cell == selected ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN,
                            line);
    }
}

static void paint(View *view, Area area)
{
    const Answer *answer = view->answer;
    const Result *result = answer->result;
    Matrix *const *tables = result->tables;
    g_autoptr(GString) title = g_string_new("product");
    if (result->is_power)
        g_string_printf(title, "M^%s", number_grouped(answer->time).text);
    if (result->is_power && tables[LEFT])
        g_string_printf(title, "M^%s · M = M^%s", number_grouped(answer->time - 1).text,
                        number_grouped(answer->time).text);
    if (tables[LEFT] && view->why && !view->hidden) {
        size_t tallest = MAX(tables[LEFT]->rows, tables[RIGHT]->rows);
        int spare = area.height - 4 - (int)MIN(tallest, 100);
        int wanted = (int)MIN(answer->rows * answer->columns, 100) + 3;
        paint_working(view,
                      area_box(area_cut_bottom(&area, MAX(MIN(wanted, spare), 5)), "working"));
    }
    paint_tables(view, area_box(area, title->str));
}

static void status(const View *view, GString *out)
{
    Matrix *const *tables = ((const Result *)view->answer->result)->tables;
    if (!tables[LEFT]) {
        g_string_append(out, view->answer->time
                                 ? "The first power is the table itself."
                                 : "The power 0 is the identity: it changes nothing.");
        return;
    }
    g_string_append_printf(
        out, "%zu×%zu times %zu×%zu gives %zu×%zu. Each cell is a row times a column.",
        tables[LEFT]->rows, tables[LEFT]->columns, tables[RIGHT]->rows, tables[RIGHT]->columns,
        tables[PRODUCT]->rows, tables[PRODUCT]->columns);
}

static const Command product_commands[] = {
    CURSOR_COMMANDS(SIDEWAYS_ARROWS), TEACHING_COMMANDS, {0}};
static const Command power_commands[] = {
    TIME_COMMANDS, CURSOR_COMMANDS(SIDEWAYS_TABS), TEACHING_COMMANDS, {0}};

#define PRODUCT_ANALYSIS(title, commands)                                                          \
    {                                                                                              \
        VIEW_PANE(title, commands), .needs = NEEDS_NOTHING, .compute = compute,                    \
                                    .free_result = result_free, .paint = paint, .status = status   \
    }

const Analysis product_analysis = PRODUCT_ANALYSIS("Product", product_commands);
const Analysis table_power_analysis = PRODUCT_ANALYSIS("Power of a table", power_commands);
