/* The chance, mean time and variance of reaching a set of states, from each state. */
#include "chain/solve/arrival.h"
#include "chain/solve/hitting.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/views/table.h"
#include "tui/widgets/plot.h"

#include <math.h>

#define PLOT_MIN_HEIGHT 7
#define PLOT_MAX_HORIZON 2000
#define PLOT_MAX_WORK 2000000 /* edges times steps */

enum {
    COLUMN_CHANCE,
    COLUMN_MEAN,
    COLUMN_VARIANCE,
    COLUMN_COUNT
};

typedef struct {
    bool *target;
    Hitting *hitting;
    const Values *columns[COLUMN_COUNT];
    double largest[COLUMN_COUNT]; /* of the finite entries */
    Arrival *arrival;             /* NULL if it would be slow */
} Result;

static void result_free(void *data)
{
    Result *result = data;
    g_free(result->target);
    g_clear_pointer(&result->hitting, hitting_free);
    arrival_free(result->arrival);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    const Chain *chain = answer->chain;
    Result *result = answer->result = g_new0(Result, 1);
    result->target = chain_parse_set(chain, answer->argument, error);
    if (result->target)
        result->hitting =
            hitting_find(chain, result->target, NULL, ARITHMETIC_AUTO, progress, error);
    if (!result->hitting)
        return false;
    result->columns[COLUMN_CHANCE] = result->hitting->probability;
    result->columns[COLUMN_MEAN] = result->hitting->mean;
    result->columns[COLUMN_VARIANCE] = result->hitting->variance;
    answer->rows = chain->size;
    answer->columns = COLUMN_COUNT;
    for (size_t column = 0; column < answer->columns; column++)
        for (State state = 0; state < chain->size; state++)
            if (isfinite(result->columns[column]->real[state]))
                result->largest[column] =
                    fmax(result->largest[column], result->columns[column]->real[state]);

    double longest = result->largest[COLUMN_MEAN];
    double horizon = longest > 0 ? 3 * longest : (double)chain->size * chain->size;
    horizon = 10 * ceil(CLAMP(horizon, 10, PLOT_MAX_HORIZON) / 10);
    if (horizon * (double)chain_edge_count(chain) <= PLOT_MAX_WORK)
        result->arrival = arrival_table(chain, result->target, NULL, (guint64)horizon,
                                        ARITHMETIC_FLOAT, NULL, NULL);
    return true;
}

static void row_name(const Answer *answer, size_t row, GString *out, Style *style)
{
    view_state_name(answer, row, out, style);
    if (((const Result *)answer->result)->target[row]) {
        g_string_append(out, " ◉");
        *style = STYLE_GOOD;
    }
}

static void heading(const Answer *answer G_GNUC_UNUSED, size_t column, GString *out)
{
    static const char *const headings[] = {"chance", "mean steps", "variance"};
    g_string_append(out, headings[column]);
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    return entry_of_value(((const Result *)answer->result)->columns[column], row);
}

static double bar(const View *view, size_t row)
{
    const Result *result = view->answer->result;
    double value = result->columns[view->column]->real[row];
    return isfinite(value) && value > 0 ? value / result->largest[view->column] : 0;
}

static void paint_arrival(const View *view, Area box)
{
    const Result *result = view->answer->result;
    const Matrix *arrived = result->arrival->arrived;
    g_autofree char *title = g_strdup_printf("chance of having arrived within t steps, from %s",
                                             view->answer->chain->names[view->row]);
    double horizon = (double)arrived->rows - 1, mean = result->hitting->mean->real[view->row];
    Plot plot = plot_axes(area_box(box, title), 0, horizon, 0, 1, true);
    plot_level(&plot, STYLE_FAINT, result->hitting->probability->real[view->row]);
    for (size_t time = 1; time < arrived->rows; time++)
        plot_line(&plot, STYLE_ACCENT, (double)time - 1,
                  matrix_row(arrived, time - 1).real[view->row], (double)time,
                  matrix_row(arrived, time).real[view->row]);
    if (mean > 0 && mean <= horizon)
        plot_pointer(&plot, STYLE_ACCENT, mean, "mean");
}

static void paint(View *view, Area area)
{
    const Result *result = view->answer->result;
    int spare = area.height - 2 - table_height(view);
    if (result->arrival && !view->hidden && spare >= PLOT_MIN_HEIGHT)
        paint_arrival(view, area_cut_bottom(&area, MIN(spare, MAX(12, area.height / 2))));
    g_autofree char *title = g_strdup_printf("reaching %s", view->answer->argument);
    table_paint(view, area, area_box(area, title), "from");
}

static void status(const View *view, GString *out)
{
    const Result *result = view->answer->result;
    const Hitting *hitting = result->hitting;
    const char *name = view->answer->chain->names[view->row];
    if (result->target[view->row]) {
        g_string_append_printf(out, "%s is a target, so it is reached in 0 steps.", name);
    } else if (isfinite(hitting->mean->real[view->row])) {
        g_string_append_printf(out, "From %s it is sure to be reached, after ", name);
        sum_append_value(out, hitting->mean, view->row);
        g_string_append(out, " steps on average.");
    } else {
        g_string_append_printf(out, "From %s the chance of ever reaching it is ", name);
        sum_append_value(out, hitting->probability, view->row);
        g_string_append_c(out, '.');
    }
}

static void add_variance_terms(Sum *sum, const Answer *answer, State from)
{
    const Hitting *hitting = ((const Result *)answer->result)->hitting;
    const Chain *chain = answer->chain;
    g_string_append_printf(sum->symbols, "Σ A(%s,j)·(v(j) + (1 + m(j) − m(%s))²)",
                           chain->names[from], chain->names[from]);
    size_t whole = sum->symbols->len;
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
        if (sum_next(sum))
            g_string_append_printf(sum->numbers, "%s·(%s + (1 + %s − %s)²)",
                                   sum_chance(answer, from, e).text,
                                   working_number(hitting->variance, chain->target[e]).text,
                                   working_number(hitting->mean, chain->target[e]).text,
                                   working_number(hitting->mean, from).text);
    sum_close(sum);
    g_string_truncate(sum->symbols, whole);
}

static void explain(const View *view, GString *out)
{
    static const char *const letters[] = {"h", "m", "v"};
    static const char *const ideas[] = {
        "The chance h is the average of the chances one step later:",
        "The mean m is one step, plus the average of the means one step later:",
        "The variance v is that of the rest of the way, plus that of the first step:",
    };
    const Answer *answer = view->answer;
    const Result *result = answer->result;
    const Values *values = result->columns[view->column];
    State from = (State)view->row;
    const char *name = answer->chain->names[from];
    if (result->target[from]) {
        g_string_append_printf(out, "%s is a target: the chance is 1, and it always takes 0 steps.",
                               name);
        return;
    }
    if (!isfinite(values->real[from])) {
        g_string_append_printf(out, "From %s the target is reached only with chance ", name);
        sum_append_value(out, result->hitting->probability, from);
        g_string_append(
            out, ". The other runs wait for ever, so the mean and the variance are infinite.");
        return;
    }
    g_auto(Sum) sum = sum_new();
    if (view->column == COLUMN_MEAN)
        sum_add_one(&sum);
    if (view->column == COLUMN_VARIANCE) {
        add_variance_terms(&sum, answer, from);
    } else {
        sum_add_row(&sum, answer, from, letters[view->column], values);
        sum_close(&sum);
    }
    g_autofree char *symbol = g_strdup_printf("%s(%s)", letters[view->column], name);
    g_string_append_printf(out, "%s\n", ideas[view->column]);
    sum_append(out, symbol, &sum, values, from);
}

/* Makes the cursor's state the only target, or adds it to the targets or takes it out. */
static bool change_target(void *self, const char *argument, GError **error)
{
    View *view = self;
    if (!view->answer)
        return true;
    const Chain *chain = view->answer->chain;
    const bool *target = ((const Result *)view->answer->result)->target;
    g_autoptr(GString) names = g_string_new(NULL);
    for (State state = 0; state < chain->size; state++)
        if ((argument && target[state]) != (state == view->row))
            g_string_append_printf(names, "%s%s", names->len ? "," : "", chain->names[state]);
    if (names->len == 0)
        return fail(error, ERROR_INPUT, "That is the only target. Add another first.");
    view_open(view->app, view->analysis, names->str, 0);
    return true;
}

static bool toggle_target(void *self, const char *argument G_GNUC_UNUSED, GError **error)
{
    return change_target(self, "also", error);
}

static const Command commands[] = {
    CURSOR_COMMANDS(SIDEWAYS_ARROWS),
    {"target", NULL, "Enter", "target", "make the selected state the target", change_target, 0},
    {"also", NULL, "Space", "also", "add it to the targets, or take it out", toggle_target, 0},
    TEACHING_COMMANDS,
    {0},
};

const Analysis hitting_analysis = {
    VIEW_PANE("Hitting times", commands),
    .compute = compute,
    .free_result = result_free,
    .paint = paint,
    .status = status,
    .explain = explain,
    .row_name = row_name,
    .heading = heading,
    .entry = entry,
    .bar = bar,
};
