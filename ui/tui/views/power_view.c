/* A^t as a heat map, with numbers where the cells are wide enough. */
#include "base/display.h"
#include "chain/run/step.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/widgets/scroll.h"

#include <flint/ulong_extras.h>
#include <math.h>
#include <string.h>

#define MAX_STATES 1000
#define MAX_NAME_WIDTH 12
#define MAX_CELL_WIDTH 20
#define NUMBER_CELL_WIDTH 5 /* the narrowest that holds a number */
#define PLAIN_CELL_WIDTH 2
#define DECIMAL_UNITS 10000
#define ROOMY_STATES 4 /* so few have room for a fraction under each decimal */
#define ALIKE 5e-5

typedef struct {
    Matrix *power, *before; /* `before` is A^(t-1), or NULL */
    guint64
        denominator; /* of all the cells, if it is short and decimals would be rounded; else 0 */
    double largest;
    double spread; /* the largest difference between two rows, in any column */
} Result;

static void result_free(void *data)
{
    Result *result = data;
    matrix_free(result->power);
    matrix_free(result->before);
    g_free(result);
}

static guint64 common_denominator(const Values *cells)
{
    guint64 common = 1;
    for (size_t i = 0; i < cells->count; i++) {
        if (!cells->exact || fmpz_cmp_ui(fmpq_denref(cells->exact + i), DECIMAL_UNITS) > 0)
            return 0;
        guint64 own = fmpz_get_ui(fmpq_denref(cells->exact + i));
        common *= own / n_gcd(common, own);
        if (common > DECIMAL_UNITS)
            return 0;
    }
    return common;
}

/* Ten throws of a coin are best shown out of 1024, although every count of them is even. */
static guint64 choose_denominator(const Answer *answer, const Matrix *power)
{
    guint64 least = common_denominator(power->cells);
    double throws = pow((double)common_denominator(&answer->edges), (double)answer->time);
    if (answer->chain->size <= ROOMY_STATES || least == 0 || DECIMAL_UNITS % least == 0)
        return 0;
    return throws >= 1 && throws <= DECIMAL_UNITS ? (guint64)throws : least;
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    const Chain *chain = answer->chain;
    if (chain->size > MAX_STATES)
        return fail(error, ERROR_LIMIT,
                    "The heat map shows up to %d states. Evolve shows one row of "
                    "A^t for any number.",
                    MAX_STATES);
    Result *result = answer->result = g_new0(Result, 1);
    result->power = step_matrix(chain, answer->time, ARITHMETIC_AUTO, progress, error);
    if (result->power && answer->time > 1)
        result->before = step_matrix(chain, answer->time - 1, ARITHMETIC_AUTO, progress, error);
    if (!result->power || (answer->time > 1 && !result->before))
        return false;
    for (State column = 0; column < chain->size; column++) {
        double low = 1, high = 0;
        for (State row = 0; row < chain->size; row++) {
            low = fmin(low, matrix_row(result->power, row).real[column]);
            high = fmax(high, matrix_row(result->power, row).real[column]);
        }
        result->largest = fmax(result->largest, high);
        result->spread = fmax(result->spread, high - low);
    }
    result->denominator = choose_denominator(answer, result->power);
    answer->rows = answer->columns = chain->size;
    return true;
}

static void heading(const Answer *answer, size_t column, GString *out)
{
    g_string_append(out, answer->chain->names[column]);
}

/* A probability in at most `width` characters, of which there are at least 4. */
static NumberText fitted_number(const Result *result, double value, int width)
{
    if (result->denominator)
        return number_shortest(round(value * (double)result->denominator));
    if (value == 0 || value == 1)
        return number_shortest(value);
    int decimals = MIN(width - 2 + (width == 4), 4);
    double unit = pow(10, -decimals);
    if (value < unit / 2 || value >= 1 - unit / 2)
        return value < 0.5 ? (NumberText){"≈0"} : (NumberText){"≈1"};
    NumberText text;
    g_snprintf(text.text, sizeof text.text, "%s.%0*d", width == 4 ? "" : "0", decimals,
               (int)lround(value / unit));
    return text;
}

static void paint_cell(const View *view, Area cell, size_t row, size_t column)
{
    const Result *result = view->answer->result;
    Values values = matrix_row(result->power, row);
    /* Numbers leave no doubt about the scale, so only a map without them is stretched. */
    bool numbered = cell.width >= NUMBER_CELL_WIDTH;
    double share = sqrt(values.real[column] / (numbered ? 1 : result->largest));
    Style style = view->hidden ? STYLE_PLAIN : style_heat(share);
    area_fill(cell, style, ' ');
    int y = (cell.height - 1) / 2;
    NumberText text = {""};
    if (numbered)
        text = view->hidden ? (NumberText){"?"}
                            : fitted_number(result, values.real[column], MAX(cell.width - 2, 4));
    int width = display_width(text.text), x = (cell.width - width + 1) / 2;
    area_text(cell, x, y, style == STYLE_PLAIN ? STYLE_FAINT : style, text.text);
    NumberText fraction = values_short_fraction(&values, column, (size_t)MAX(cell.width - 2, 0));
    if (!view->hidden && !result->denominator && strchr(fraction.text, '/'))
        area_text(cell, (cell.width - display_width(fraction.text) + 1) / 2, y + 1, style,
                  fraction.text);
    if (row != view->row || column != view->column)
        return;
    area_put(cell, x - 1, y, style, '[');
    area_put(cell, x + width, y, style, ']');
    area_restyle(area_part(cell, x - 1, y, width + 2, 1), STYLE_REVERSE | STYLE_BOLD);
}

static void paint_labels(const View *view, Area inside, int left, int cell_width)
{
    const char *const *names = view->answer->chain->names;
    const TableGeometry *grid = &view->geometry;
    area_text(inside, 0, 0, STYLE_FAINT, "from\\to");
    for (int i = 0; i < grid->rows; i++) {
        size_t row = view->first_row + (size_t)i;
        area_text_left(inside, 0, 1 + i * grid->pitch + (grid->pitch - 1) / 2, left - 1,
                       row == view->row ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN, names[row]);
    }
    for (int i = 0; i < grid->columns; i++) {
        size_t column = view->first_column + (size_t)i;
        Style style = column == view->column ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN;
        if (cell_width >= NUMBER_CELL_WIDTH)
            area_text_centre(inside, left + i * cell_width + 1, 0, cell_width - 1, style,
                             names[column]);
        else if (column == view->column)
            area_printf(inside, left + i * cell_width, 0, style, "▾%s", names[column]);
    }
    if (view->first_column > 0)
        area_put(inside, left - 1, 0, STYLE_ACCENT, U'◂');
    if (view->first_column + (size_t)grid->columns < view->answer->columns)
        area_put(inside, inside.width - 1, 0, STYLE_ACCENT, U'▸');
}

static void paint(View *view, Area area)
{
    const Chain *chain = view->answer->chain;
    const Result *result = view->answer->result;
    int size = MAX((int)chain->size, 1), left = 7;
    NumberText time = number_grouped(view->answer->time);
    g_autoptr(GString) title = g_string_new(NULL);
    g_string_printf(title, "A^%s: where each state leads in %s step%s", time.text, time.text,
                    view->answer->time == 1 ? "" : "s");
    if (result->denominator)
        g_string_append_printf(title, ", as chances out of %u", (unsigned)result->denominator);
    Area inside = area_box(area, title->str);
    g_autofree char *note =
        result->spread < ALIKE
            ? g_strdup("The rows are alike: where the chain started no longer matters.")
            : g_strdup_printf("The rows differ by up to %s: the start still matters.",
                              number_rounded(result->spread, 2).text);
    view_paint_note(view, &inside, size + 1, note);
    for (State state = 0; state < chain->size; state++)
        left = MAX(left, display_width(chain->names[state]));
    left = MIN(left, MAX_NAME_WIDTH) + 1;

    int room = MAX(inside.width - left, 0), lines = MAX(inside.height - 1, 0);
    int cell_width = CLAMP(room / size, PLAIN_CELL_WIDTH, MAX_CELL_WIDTH);
    TableGeometry *grid = &view->geometry;
    *grid = (TableGeometry){.top = inside.top - view->area.top + 1,
                            .pitch = CLAMP(lines / size, 1, (cell_width + 3) / 4),
                            .rows = MIN(size, lines),
                            .columns = MIN(MIN(size, room / cell_width), VIEW_MAX_COLUMNS)};
    view->first_row = scroll_follow(view->first_row, view->row, grid->rows, chain->size);
    view->first_column =
        scroll_follow(view->first_column, view->column, grid->columns, chain->size);
    scroll_paint(area, view->first_row, grid->rows, chain->size);
    paint_labels(view, inside, left, cell_width);
    for (int j = 0; j < grid->columns; j++) {
        int x = left + j * cell_width;
        grid->right_edges[j] = inside.left - view->area.left + x + cell_width;
        for (int i = 0; i < grid->rows; i++)
            paint_cell(view, area_part(inside, x, 1 + i * grid->pitch, cell_width, grid->pitch),
                       view->first_row + (size_t)i, view->first_column + (size_t)j);
    }
}

static void append_symbol(const View *view, GString *out)
{
    const char *const *names = view->answer->chain->names;
    g_string_append_printf(out, "A^%s(%s,%s)", number_grouped(view->answer->time).text,
                           names[view->row], names[view->column]);
}

static void status(const View *view, GString *out)
{
    Values row = matrix_row(((const Result *)view->answer->result)->power, view->row);
    append_symbol(view, out);
    g_string_append(out, " = ");
    sum_append_value(out, &row, view->column);
}

static void explain(const View *view, GString *out)
{
    const Answer *answer = view->answer;
    const Result *result = answer->result;
    if (!result->before) {
        g_string_append(out, answer->time
                                 ? "One step: this is the chain's own matrix, A."
                                 : "No step has been taken, so the chain is where it started.");
        return;
    }
    Values before = matrix_row(result->before, view->row),
           now = matrix_row(result->power, view->row);
    g_auto(Sum) sum = sum_new();
    sum_add_column(&sum, answer, (State)view->column, "x", &before);
    sum_close(&sum);
    g_autoptr(GString) symbol = g_string_new(NULL);
    append_symbol(view, symbol);
    g_string_append_printf(out,
                           "With x the same row of A^%s, add up the ways to take the last step:\n",
                           number_grouped(answer->time - 1).text);
    sum_append(out, symbol->str, &sum, &now, view->column);
}

static bool ask_time(void *self, const char *argument, GError **error)
{
    g_autofree char *line = g_strconcat("power ", argument, NULL);
    return app_run(((View *)self)->app, line, error);
}

static const Command commands[] = {
    TIME_COMMANDS,
    CURSOR_COMMANDS(SIDEWAYS_TABS),
    TEACHING_COMMANDS,
    {"goto", "T", "g", "go to t", "go to any power", ask_time, 0},
    {0},
};

const Analysis power_analysis = {
    VIEW_PANE("Powers", commands),
    .compute = compute,
    .free_result = result_free,
    .paint = paint,
    .status = status,
    .explain = explain,
    .row_name = view_state_name,
    .heading = heading,
};
