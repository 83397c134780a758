/* Detailed balance: between each two states, the flow one way beside the flow back. */
#include "chain/solve/flows.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/views/table.h"

enum {
    COLUMN_THERE,
    COLUMN_BACK,
    COLUMN_VERDICT,
    COLUMN_COUNT
};

typedef struct {
    Stationary *stationary;
    Flows *flows;
} Result;

static void result_free(void *data)
{
    Result *result = data;
    g_clear_pointer(&result->stationary, stationary_free);
    flows_free(result->flows);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    Result *result = answer->result = g_new0(Result, 1);
    result->stationary = stationary_find(answer->chain, ARITHMETIC_AUTO, progress, error);
    if (result->stationary)
        result->flows = flows_find(answer->chain, result->stationary, error);
    if (!result->flows)
        return false;
    answer->rows = result->flows->count;
    answer->columns = COLUMN_COUNT;
    return true;
}

static const Flows *flows_of(const Answer *answer)
{
    return ((const Result *)answer->result)->flows;
}

static void row_name(const Answer *answer, size_t row, GString *out, Style *style G_GNUC_UNUSED)
{
    FlowPair pair = flows_of(answer)->pairs[row];
    g_string_append_printf(out, "%s ↔ %s", answer->chain->names[pair.from],
                           answer->chain->names[pair.to]);
}

static void heading(const Answer *answer G_GNUC_UNUSED, size_t column, GString *out)
{
    static const char *const headings[] = {"flow →", "flow ←", "balance"};
    g_string_append(out, headings[column]);
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    const Flows *flows = flows_of(answer);
    if (column != COLUMN_VERDICT)
        return entry_of_value(column == COLUMN_THERE ? flows->there : flows->back, row);
    if (flows->pairs[row].balanced)
        return entry_of_words("equal", STYLE_GOOD);
    return entry_of_words(flows->there->real[row] > flows->back->real[row] ? "more →" : "more ←",
                          STYLE_BAD);
}

static double bar(const View *view, size_t row)
{
    const Flows *flows = flows_of(view->answer);
    return (view->column == COLUMN_BACK ? flows->back : flows->there)->real[row] / flows->largest;
}

static void paint(View *view, Area area)
{
    const Flows *flows = flows_of(view->answer);
    Area inside = area_box(area, "detailed balance: is π(i)·A(i,j) = π(j)·A(j,i)?");
    if (flows->count == 0) {
        area_text(inside, 0, 1, STYLE_PLAIN,
                  "In the long run this chain stands still, so nothing flows.");
        return;
    }
    view_paint_note(view, &inside, table_height(view),
                    flows->unbalanced
                        ? "Something goes round in a circle, so a film of the chain would look "
                          "different backwards. :reverse makes the chain that it would show."
                        : "As much goes one way as the other, so a film of the chain would look "
                          "the same backwards.");
    table_paint(view, area, inside, "between");
}

static void status(const View *view, GString *out)
{
    const Flows *flows = flows_of(view->answer);
    if (flows->unbalanced)
        g_string_append_printf(out, "Not reversible: %s of %s pairs are out of balance.",
                               number_grouped(flows->unbalanced).text,
                               number_grouped(flows->count).text);
    else
        g_string_append(out, "Every pair is in balance: the chain is reversible.");
}

static void explain_flow(const Answer *answer, State from, State to, const Values *flows,
                         size_t row, GString *out)
{
    const char *const *names = answer->chain->names;
    const Values *share = ((const Result *)answer->result)->stationary->share;
    gssize edge = chain_edge(answer->chain, from, to);
    g_string_append_printf(out, "\nπ(%s)·A(%s,%s) = %s·%s = ", names[from], names[from], names[to],
                           working_number(share, from).text,
                           edge < 0 ? "0" : sum_chance(answer, from, (size_t)edge).text);
    sum_append_value(out, flows, row);
}

static void explain(const View *view, GString *out)
{
    const Flows *flows = flows_of(view->answer);
    FlowPair pair = flows->pairs[view->row];
    g_string_append(out, "A flow is the share of all steps that go along one edge:");
    explain_flow(view->answer, pair.from, pair.to, flows->there, view->row, out);
    explain_flow(view->answer, pair.to, pair.from, flows->back, view->row, out);
}

static const Command commands[] = {CURSOR_COMMANDS(SIDEWAYS_ARROWS), TEACHING_COMMANDS, {0}};

const Analysis balance_analysis = {
    VIEW_PANE("Detailed balance", commands),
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
