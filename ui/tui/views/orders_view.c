/* Is it Markov? The orders side by side, for the data that the argument of :fit names. */
#include "chain/make/fit/drift.h"
#include "chain/make/fit/orders.h"
#include "tui/views/cursor.h"
#include "tui/views/fit_request.h"
#include "tui/views/making.h"
#include "tui/views/table.h"

#include <math.h>

enum {
    COLUMN_BITS,
    COLUMN_STATISTIC,
    COLUMN_FREEDOM,
    COLUMN_P,
    COLUMN_COUNT
};

typedef struct {
    Orders orders;
    char *title, *verdict;
    double highest; /* of the bits */
} Result;

static void result_free(void *data)
{
    Result *result = data;
    g_free(result->title);
    g_free(result->verdict);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    Result *result = answer->result = g_new0(Result, 1);
    Orders *orders = &result->orders;
    g_autoptr(FitRequest) request = fit_request_parse(answer->argument, error);
    g_autoptr(Sequences) data =
        request ? fit_request_read(request, answer->encoding, progress, error) : NULL;
    if (!data || !orders_compare(data, request->order, orders, progress, error))
        return false;
    g_autoptr(Drift) drift = drift_find(data, request->order, progress, error);
    if (!drift)
        return false;
    g_autofree char *file = g_path_get_basename(request->path);
    g_autofree char *on_order = orders_verdict(orders), *on_drift = drift_verdict(drift);
    result->title = g_strdup_printf("%s: how much of the past helps to predict it?", file);
    result->verdict = g_strjoin("\n", on_order, on_drift, NULL);
    for (unsigned order = 0; order <= orders->highest; order++) {
        result->highest = fmax(result->highest, orders->scores[order].bits);
    }
    answer->rows = orders->highest + 1;
    answer->columns = COLUMN_COUNT;
    return true;
}

static const Orders *orders_of(const Answer *answer)
{
    return &((const Result *)answer->result)->orders;
}

static void row_name(const Answer *answer G_GNUC_UNUSED, size_t row, GString *out,
                     Style *style G_GNUC_UNUSED)
{
    g_string_append_printf(out, "%zu", row);
}

static void heading(const Answer *answer G_GNUC_UNUSED, size_t column, GString *out)
{
    static const char *const headings[] = {"surprise", "chi-square", "freedom", "p"};
    g_string_append(out, headings[column]);
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    const OrderScore *score = &orders_of(answer)->scores[row];
    const double values[] = {score->bits, score->test.statistic, score->test.freedom,
                             score->test.p_value};
    if (row == 0 && column != COLUMN_BITS)
        return entry_of_real((double)NAN);
    Entry shown = entry_of_real(values[column]);
    if (column == COLUMN_P)
        shown.decimal = number_rounded(values[column], 2);
    if (column == COLUMN_BITS && row == orders_of(answer)->best)
        shown = (Entry){{"best"}, shown.decimal, NULL, STYLE_GOOD | STYLE_BOLD};
    return shown;
}

static double bar(const View *view, size_t row)
{
    const Result *result = view->answer->result;
    return result->highest > 0 ? result->orders.scores[row].bits / result->highest : 0;
}

static void paint(View *view, Area area)
{
    const Result *result = view->answer->result;
    Area inside = area_box(area, result->title);
    view_paint_note(view, &inside, table_height(view), result->verdict);
    table_paint(view, area, inside, "order");
}

static void status(const View *view, GString *out)
{
    g_string_append(out,
                    view->column == COLUMN_BITS
                        ? "The bits of surprise at a symbol that was held back. Lower is better."
                        : "A small p says that this order explains more than the one below.");
}

static void explain(const View *view, GString *out)
{
    const Orders *orders = orders_of(view->answer);
    const OrderScore *score = &orders->scores[view->row];
    const ChiSquare *test = &score->test;
    const char *caution = test->enough_data ? "" : " The counts are too thin to rely on that.";
    if (view->column == COLUMN_BITS)
        g_string_append_printf(
            out,
            "Each of %s symbols is held back in turn and predicted from the counts of all the "
            "others, knowing the %zu before it. The mean of −log2(its chance) is %s bits, like "
            "guessing among 2^%s = %s equal choices.",
            number_grouped(orders->predicted).text, view->row, number_rounded(score->bits, 4).text,
            number_rounded(score->bits, 4).text, number_rounded(exp2(score->bits), 3).text);
    else if (view->row == 0)
        g_string_append(out, "Order 0 remembers nothing, so there is no lower order to test.");
    else if (test->shuffled)
        g_string_append_printf(
            out,
            "Some expected counts are below 5, too few for the chi-square curve, so the steps "
            "were shuffled as order %zu allows. Shuffles favour order %zu as much as the data does "
            "with chance %s.%s",
            view->row - 1, view->row, number_rounded(test->p_value, 2).text, caution);
    else
        g_string_append_printf(
            out,
            "If order %zu were enough, Σ (seen − expected)² / expected would be about %s, its "
            "degrees of freedom. It is %s, which luck alone exceeds with chance %s.%s",
            view->row - 1, number_grouped((guint64)test->freedom).text,
            number_rounded(test->statistic, 4).text, number_rounded(test->p_value, 2).text,
            caution);
}

static bool fit_selected(void *self, const char *argument G_GNUC_UNUSED,
                         GError **error G_GNUC_UNUSED)
{
    View *view = self;
    making_refit(view->app, view->argument, (unsigned)view->row);
    return true;
}

static const Command commands[] = {
    CURSOR_COMMANDS(SIDEWAYS_ARROWS),
    {"refit", NULL, "Enter", "fit this order", "open the chain of the selected order", fit_selected,
     0},
    TEACHING_COMMANDS,
    {0},
};

const Analysis orders_analysis = {
    VIEW_PANE("Orders", commands),
    .needs = NEEDS_NOTHING,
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
