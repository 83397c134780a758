/* Each step of a fitted chain: how often it was seen, its chance, and how sure that is. */
#include "tui/views/cursor.h"
#include "tui/views/fit_request.h"
#include "tui/views/sum.h"
#include "tui/views/table.h"

#define CONFIDENCE 0.95

enum {
    COLUMN_CHANCE,
    COLUMN_SEEN,
    COLUMN_TOTAL,
    COLUMN_LOW,
    COLUMN_HIGH,
    COLUMN_COUNT
};

typedef struct {
    Fit *fit;
    char *epsilon;   /* as typed, or NULL */
    State *from;     /* for each tally */
    guint64 *totals; /* for each state */
} Result;

static void result_free(void *data)
{
    Result *result = data;
    fit_free(result->fit);
    g_free(result->epsilon);
    g_free(result->from);
    g_free(result->totals);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    Result *result = answer->result = g_new0(Result, 1);
    g_autoptr(FitRequest) request = fit_request_parse(answer->argument, error);
    g_autoptr(Sequences) data =
        request ? fit_request_read(request, answer->encoding, progress, error) : NULL;
    const Fit *fit = result->fit =
        data ? fit_sequences(data, request->order, &request->epsilon, progress, error) : NULL;
    if (!fit)
        return false;
    State size = draft_size(fit->draft);
    answer->rows = fit->row_start[size];
    answer->columns = COLUMN_COUNT;
    result->epsilon = fmpq_is_zero(&request->epsilon) ? NULL : g_strdup(request->options.epsilon);
    result->from = g_new(State, answer->rows);
    result->totals = g_new(guint64, size);
    for (State from = 0; from < size; from++) {
        result->totals[from] = fit_row_total(fit, from);
        for (size_t row = fit->row_start[from]; row < fit->row_start[from + 1]; row++)
            result->from[row] = from;
    }
    return true;
}

static void row_name(const Answer *answer, size_t row, GString *out, Style *style G_GNUC_UNUSED)
{
    const Result *result = answer->result;
    g_string_append_printf(out, "%s → %s", draft_name(result->fit->draft, result->from[row]),
                           draft_name(result->fit->draft, result->fit->tallies[row].to));
}

static void heading(const Answer *answer G_GNUC_UNUSED, size_t column, GString *out)
{
    static const char *const headings[] = {"chance", "seen", "of", "low", "high"};
    g_string_append(out, headings[column]);
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    const Result *result = answer->result;
    if (column == COLUMN_CHANCE) {
        g_autoptr(Values) chance =
            fit_chance(result->fit, result->from[row], result->fit->tallies[row].to);
        return entry_of_value(chance, 0);
    }
    double seen = result->fit->tallies[row].count,
           total = (double)result->totals[result->from[row]];
    Interval interval = wilson_interval(seen, total, normal_half_width(CONFIDENCE));
    const double values[] = {0, seen, total, interval.low, interval.high};
    return entry_of_real(values[column]);
}

static double bar(const View *view, size_t row)
{
    const Result *result = view->answer->result;
    return draft_cell(result->fit->draft, result->from[row], result->fit->tallies[row].to).value;
}

static void paint(View *view, Area area)
{
    table_paint(view, area, area_box(area, "the counts behind the fitted chain"), "step");
}

static void status(const View *view, GString *out)
{
    g_string_append_printf(out, "With 95%% confidence the true chance lies between %s and %s.",
                           entry(view->answer, view->row, COLUMN_LOW).decimal.text,
                           entry(view->answer, view->row, COLUMN_HIGH).decimal.text);
}

static void explain(const View *view, GString *out)
{
    const Result *result = view->answer->result;
    const Fit *fit = result->fit;
    State from = result->from[view->row];
    Tally tally = fit->tallies[view->row];
    NumberText seen = number_grouped(tally.count), total = number_grouped(result->totals[from]);
    if (view->column >= COLUMN_LOW) {
        g_string_append_printf(
            out,
            "Wilson's interval holds each p for which the count is within "
            "1.96 standard deviations of its mean:\n|%s − %s·p| ≤ 1.96·√(%s·p·(1 − p))",
            seen.text, total.text, total.text);
        return;
    }
    g_string_append_printf(out, "Of %s steps from %s, %s went to %s.\n", total.text,
                           draft_name(fit->draft, from), seen.text,
                           draft_name(fit->draft, tally.to));
    if (result->epsilon)
        g_string_append_printf(out, "(count + ε) / (total + ε·V) = (%s + %s) / (%s + %s·%zu) = ",
                               seen.text, result->epsilon, total.text, result->epsilon,
                               fit->row_start[from + 1] - fit->row_start[from]);
    else
        g_string_append_printf(out, "count / total = %s / %s = ", seen.text, total.text);
    g_autoptr(Values) chance = fit_chance(fit, from, tally.to);
    sum_append_value(out, chance, 0);
}

static const Command commands[] = {CURSOR_COMMANDS(SIDEWAYS_ARROWS), TEACHING_COMMANDS, {0}};

const Analysis intervals_analysis = {
    VIEW_PANE("Counts", commands),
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
