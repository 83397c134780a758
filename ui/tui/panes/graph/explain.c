#include "tui/panes/graph/explain.h"

#include "tui/panes/graph/cursor.h"

enum {
    MOST_TERMS = 8,
    NUMBER_WIDTH = 13,
    DIGITS = 4
};

char *explain_cell_name(const Draft *draft, State from, State to)
{
    if (from == DRAFT_START)
        return g_strdup_printf("π(%s)", draft_name(draft, to));
    return g_strdup_printf("%s → %s", draft_name(draft, from), draft_name(draft, to));
}

static NumberText cell_text(const Draft *draft, State from, State to)
{
    Cell cell = draft_cell(draft, from, to);
    return draft_show_number(draft, from, &cell, NUMBER_WIDTH);
}

static NumberText value_text(const Values *values, size_t index)
{
    return values_show(values, index, NUMBER_WIDTH, DIGITS);
}

/* "=" before a fraction, "≈" before a rounded number. */
static const char *equals(const Values *values, size_t index)
{
    return *values_short_fraction(values, index, NUMBER_WIDTH).text ? "=" : "≈";
}

static const char *cure(const Draft *draft, State from)
{
    double sum;
    RowVerdict verdict = draft_check_row(draft, from, &sum);
    if (verdict == ROW_EMPTY || sum == 0)
        return "c connects it, or * gives a cell the rest";
    if (verdict == ROW_NEGATIVE && sum <= 1)
        return "a chance cannot be negative";
    return sum > 1 ? "lower a number, or = rescales it" : "* gives a cell the rest; = rescales it";
}

void explain_briefly(const GraphPane *pane, GString *out)
{
    const Document *document = pane->document;
    const Draft *draft = document->draft;
    const LongRun *run = document->hidden ? NULL : document->long_run;
    Cursor cursor = cursor_get(pane);
    if (cursor.state == NO_STATE)
        return;
    if (pane->focus == PANEL_LONG_RUN && run) {
        NumberText share = value_text(run->time_average, cursor.state);
        g_string_append_printf(out, "In the long run the chain spends %s of its time in %s.",
                               g_str_equal(share.text, "0")   ? "none"
                               : g_str_equal(share.text, "1") ? "all"
                                                              : share.text,
                               draft_name(draft, cursor.state));
        return;
    }
    g_autofree char *name = explain_cell_name(draft, cursor.from, cursor.to);
    g_string_append_printf(out, "%s is %s", name, cell_text(draft, cursor.from, cursor.to).text);
    NumberText fault = row_fault(draft, cursor.from);
    State star = draft_star(draft, cursor.from);
    if (*fault.text)
        g_string_append_printf(out, "; its row has %s: %s.", fault.text, cure(draft, cursor.from));
    else if (cursor.from == DRAFT_START)
        g_string_append(out, ", the chance of starting there.");
    else if (star == cursor.to)
        g_string_append(out, ": it is starred, so it takes the rest of its row.");
    else
        g_string_append(out,
                        star == NO_STATE ? "." : "; the starred cell takes the rest of its row.");
}

/* The row's numbers with `sign` between them. */
static void append_terms(GString *out, const Draft *draft, State from, const char *sign, State skip)
{
    size_t count = draft_row_length(draft, from), shown = 0, i = 0;
    for (; i < count && shown < MOST_TERMS; i++) {
        Cell cell = draft_row_cell(draft, from, i);
        if (cell.to != skip && cell.value != 0)
            g_string_append_printf(out, "%s%s", shown++ ? sign : "",
                                   draft_show_number(draft, from, &cell, NUMBER_WIDTH).text);
    }
    if (i < count)
        g_string_append_printf(out, "%s…", sign);
    if (shown == 0)
        g_string_append_c(out, '0');
}

static void explain_row(const Draft *draft, State from, GString *out)
{
    double sum;
    RowVerdict verdict = draft_check_row(draft, from, &sum);
    if (verdict == ROW_EMPTY && from == DRAFT_START) {
        g_string_append(out, "No start is set, so the chain starts in its first state.");
        return;
    }
    g_string_append(out, from == DRAFT_START ? "It must start somewhere:\n"
                                             : "The next step must go somewhere:\n");
    append_terms(out, draft, from, " + ",
                 verdict == ROW_VALID ? NO_STATE : draft_star(draft, from));
    if (verdict == ROW_VALID)
        g_string_append(out, " = 1");
    else if (verdict == ROW_NEGATIVE && draft_star(draft, from) == NO_STATE)
        g_string_append(out, " has a negative chance.");
    else
        g_string_append_printf(out, " = %s, %s", number_rounded(sum, 10).text,
                               verdict == ROW_ROUNDED ? "which is taken as a rounded 1."
                                                      : "but it has to be 1.");
}

static void explain_cell(const Draft *draft, Cursor cursor, GString *out)
{
    Cell cell = draft_cell(draft, cursor.from, cursor.to);
    g_autofree char *name = explain_cell_name(draft, cursor.from, cursor.to);
    g_string_append_printf(out, "%s = ", name);
    if (cell.starred) {
        g_string_append(out, "1 − ");
        append_terms(out, draft, cursor.from, " − ", cursor.to);
        g_string_append(out, " = ");
    }
    g_string_append_printf(out, "%s\n", cell_text(draft, cursor.from, cursor.to).text);
    if (cursor.from != DRAFT_START && cell.value > 0 && cell.value < 1)
        g_string_append_printf(
            out, "Of 1000 steps from %s, about %s %s %s.\n", draft_name(draft, cursor.from),
            number_rounded(1000 * cell.value, 3).text,
            cursor.from == cursor.to ? "stay in" : "go to", draft_name(draft, cursor.to));
    g_string_append_c(out, '\n');
    explain_row(draft, cursor.from, out);
    g_string_append(out, "\n\nTab on to the long run to see how that follows.");
}

static void append_inflow(GString *out, const Document *document, State from, State to, bool first)
{
    g_string_append_printf(out, "%s %s · %s  from %s\n", first ? " " : "+",
                           value_text(document->long_run->time_average, from).text,
                           cell_text(document->draft, from, to).text,
                           from == to ? "itself" : draft_name(document->draft, from));
}

/* The state's own row of x = xA. */
static void explain_balance(GraphPane *pane, State state, GString *out)
{
    const Document *document = pane->document;
    const Values *shares = document->long_run->time_average;
    const GArray *sources = drawing_sources(&pane->drawing, document, state);
    g_string_append_printf(out,
                           "One more step leaves the share of %s as it is. Each state sends it "
                           "share · chance:\n",
                           draft_name(document->draft, state));
    size_t terms = 0;
    if (draft_cell(document->draft, state, state).value > 0)
        append_inflow(out, document, state, state, terms++ == 0);
    for (guint i = 0; i < sources->len; i++) {
        State from = g_array_index(sources, State, i);
        if (shares->real[from] > 0 && terms++ < MOST_TERMS)
            append_inflow(out, document, from, state, terms == 1);
    }
    if (terms > MOST_TERMS)
        g_string_append_printf(out, "+ %s more\n", number_grouped(terms - MOST_TERMS).text);
    g_string_append_printf(out, "%s %s\n", equals(shares, state), value_text(shares, state).text);
}

static void explain_share(GraphPane *pane, State state, GString *out)
{
    const LongRun *run = pane->document->long_run;
    const StateClass *class = class_of_state(run->classes, state);
    const Values *share = run->stationary->share;
    const char *name = draft_name(pane->document->draft, state);
    if (!class->closed) {
        g_string_append_printf(out,
                               "%s is transient: sooner or later the chain leaves it for good, "
                               "so its share of the time falls to 0.\n",
                               name);
    } else if (run->classes->closed_count > 1) {
        g_autofree char *members = class_describe(pane->document->chain, class);
        g_string_append_printf(
            out, "  %s  the chance of ending in %s\n· %s  the share of %s there\n%s %s\n",
            value_text(run->ending, class->closed_index).text, members,
            value_text(share, state).text, name, equals(run->time_average, state),
            value_text(run->time_average, state).text);
    } else {
        explain_balance(pane, state, out);
    }
    if (share->real[state] > 1e-300 && share->real[state] < 1)
        g_string_append_printf(out, "\nIt comes back every 1 ÷ %s ≈ %s steps.\n",
                               value_text(share, state).text,
                               number_rounded(1 / share->real[state], DIGITS).text);
    if (!run->limit)
        g_string_append_printf(out, "\n%s", run->reason);
}

void explain_fully(GraphPane *pane, GString *out)
{
    const Document *document = pane->document;
    Cursor cursor = cursor_get(pane);
    if (cursor.state == NO_STATE)
        g_string_append(out, "There is no number to explain yet.");
    else if (pane->focus != PANEL_LONG_RUN)
        explain_cell(document->draft, cursor, out);
    else if (document->problem)
        g_string_append(out, document->problem->message);
    else if (document->hidden)
        g_string_append(out, "Guess first: h shows the answer.");
    else if (document->long_run)
        explain_share(pane, cursor.state, out);
}
