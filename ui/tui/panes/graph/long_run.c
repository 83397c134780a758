/* The long-run panel: why there is a limit or none, and each state's share of the time. */
#include "base/display.h"
#include "tui/panes/graph/cursor.h"
#include "tui/panes/graph/explain.h"
#include "tui/widgets/bar.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/scroll.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_FRACTION = 9,
    LEAST_BAR = 6,
    DIGITS = 3,
    MOST_COUNTS = 4
};

typedef struct {
    int name, fraction, bar, decimal;
    double greatest; /* the share that fills a bar */
} Columns;

bool long_run_keep(GraphPane *pane, bool keep, GError **error)
{
    const LongRun *run = pane->document->long_run;
    if (keep && !run)
        return fail(error, ERROR_INPUT, "There is no long run to keep yet.");
    g_clear_pointer(&pane->ghost.draft, draft_free);
    g_clear_pointer(&pane->ghost.shares, values_free);
    if (keep)
        pane->ghost = (Ghost){draft_copy(pane->document->draft), values_copy(run->time_average)};
    return true;
}

static State ghost_state(const GraphPane *pane, State state)
{
    const char *name = draft_name(pane->document->draft, state);
    return pane->ghost.draft ? draft_lookup(pane->ghost.draft, name) : NO_STATE;
}

static int lines_a_state(const GraphPane *pane)
{
    return pane->ghost.draft ? 2 : 1;
}

static void widen(Columns *columns, const Values *shares, State state)
{
    NumberText fraction = values_short_fraction(shares, state, LONGEST_FRACTION);
    columns->fraction = MAX(columns->fraction, display_width(fraction.text));
    NumberText decimal = number_rounded(shares->real[state], DIGITS);
    columns->decimal = MAX(columns->decimal, display_width(decimal.text));
}

static double greatest(const Values *values)
{
    double most = 0;
    for (size_t i = 0; values && i < values->count; i++)
        most = MAX(most, values->real[i]);
    return most;
}

/* For the states in sight. The fractions give way to the bars, and the names to both. */
static Columns measure(const GraphPane *pane, int width, State count)
{
    const Values *shares = pane->document->long_run->time_average;
    Columns columns = {.name = pane->ghost.draft ? 5 : 1,
                       .greatest = fmax(greatest(shares), greatest(pane->ghost.shares))};
    for (State s = (State)pane->first_share; s < pane->first_share + count; s++) {
        columns.name = MAX(columns.name, display_width(draft_name(pane->document->draft, s)));
        widen(&columns, shares, s);
        if (ghost_state(pane, s) != NO_STATE)
            widen(&columns, pane->ghost.shares, ghost_state(pane, s));
    }
    columns.name = MIN(columns.name, MAX(width / 3, 10));
    int room = width - columns.name - columns.decimal - 2;
    if (columns.fraction <= 1 || room - columns.fraction - 1 < LEAST_BAR)
        columns.fraction = 0;
    columns.bar = room - (columns.fraction ? columns.fraction + 1 : 0);
    return columns;
}

static void paint_share(Area line, const Columns *columns, const Values *shares, State state,
                        Style style, bool ghost)
{
    int x = line.width - columns->decimal - 1 - columns->bar;
    double share = shares->real[state] / columns->greatest;
    Style text = ghost ? STYLE_FAINT : STYLE_PLAIN;
    area_text_left(line, columns->name + 1, 0, columns->fraction, text,
                   values_short_fraction(shares, state, LONGEST_FRACTION).text);
    if (ghost)
        area_fill(area_part(line, x, 0, (int)lround(share * columns->bar), 1), STYLE_FAINT, U'░');
    else
        bar_paint(line, x, 0, columns->bar, style, share);
    area_text(line, x + columns->bar + 1, 0, text,
              number_rounded(shares->real[state], DIGITS).text);
}

static void paint_state(GraphPane *pane, Area area, const Columns *columns, State state)
{
    const Document *document = pane->document;
    const LongRun *run = document->long_run;
    Style colour = state_style(document, state), style = colour;
    if (state == cursor_get(pane).state)
        style |= pane->focus == PANEL_LONG_RUN ? STYLE_REVERSE : STYLE_BOLD;
    panel_add_hotspot(pane, PANEL_LONG_RUN, area, cursor_on_state(document->draft, state));
    Area line = area_cut_top(&area, 1);
    area_text_left(line, 0, 0, columns->name, style, draft_name(document->draft, state));
    paint_share(line, columns, run->time_average, state,
                colour == STYLE_PLAIN ? STYLE_ACCENT : colour, false);
    if (!class_of_state(run->classes, state)->closed)
        area_text_left(line, columns->name + 1, 0,
                       line.width - columns->name - columns->decimal - 2, STYLE_FAINT, "transient");
    if (ghost_state(pane, state) != NO_STATE) {
        area_text(area, 1, 0, STYLE_FAINT, "kept");
        paint_share(area, columns, pane->ghost.shares, ghost_state(pane, state), 0, true);
    }
}

static char *heading(const LongRun *run)
{
    return g_strconcat(run->reason, run->limit ? NULL : " Shares of the time:", NULL);
}

/* What the shares mean in steps. It may be empty. */
static char *moral(const GraphPane *pane)
{
    const Document *document = pane->document;
    const LongRun *run = document->long_run;
    State size = draft_size(document->draft), state = cursor_get(pane).state;
    GString *text = g_string_new(NULL);
    for (State s = 0; size <= MOST_COUNTS && run->classes->count == 1 && size > 1 && s < size; s++)
        g_string_append_printf(text, "%s%ld%s", s ? ", " : "In 1000 steps: ",
                               lround(1000 * run->time_average->real[s]), s + 1 < size ? "" : "\n");
    double share = run->stationary->share->real[state];
    if (share > 1e-300 && share < 1)
        g_string_append_printf(text, "Back in %s after %s steps, on average.",
                               draft_name(document->draft, state),
                               number_rounded(1 / share, 4).text);
    return g_string_free(text, false);
}

int long_run_wanted_height(const GraphPane *pane, int width)
{
    const Document *document = pane->document;
    int list = lines_a_state(pane) * (int)MIN(draft_size(document->draft), 1000);
    if (!document->long_run)
        return list + 6;
    g_autofree char *text = heading(document->long_run);
    return list + paragraph_height(width - 4, text) + 2;
}

static void paint_results(GraphPane *pane, Area area, Area inside)
{
    State size = draft_size(pane->document->draft);
    g_autofree char *above = heading(pane->document->long_run), *below = moral(pane);
    int lines = lines_a_state(pane), list = lines * (int)MIN(size, 1000);
    int heading_height = paragraph_height(inside.width, above);
    if (heading_height + MIN(list, 3) > inside.height)
        heading_height = 0;
    paragraph_paint(area_cut_top(&inside, heading_height), 0, STYLE_PLAIN, above);
    area_cut_top(&inside, inside.height > list);

    int count = MIN(list, inside.height) / lines;
    pane->first_share = scroll_follow(pane->first_share, cursor_get(pane).state, count, size);
    Columns columns = measure(pane, inside.width, (State)count);
    for (int i = 0; i < count; i++)
        paint_state(pane, area_cut_top(&inside, lines), &columns,
                    (State)pane->first_share + (State)i);
    scroll_paint(area, pane->first_share, count, size);
    if (paragraph_height(inside.width, below) >= inside.height)
        below[strcspn(below, "\n")] = '\0';
    if (paragraph_height(inside.width, below) < inside.height)
        paragraph_paint(inside, 1, STYLE_FAINT, below);
}

void long_run_paint(GraphPane *pane, Area area)
{
    const Document *document = pane->document;
    bool endless = document->long_run && !document->long_run->limit && !document->hidden;
    Area inside =
        panel_open(pane, PANEL_LONG_RUN, area, endless ? "long run: no limit" : "long run");
    if (draft_size(document->draft) == 0)
        return;
    if (pane->focus == PANEL_LONG_RUN)
        panel_footnote(area, "h hide  k keep  H hit");
    g_autofree char *problem = document->problem ? explain_problem(pane) : NULL;
    if (problem)
        paragraph_paint(inside, 0, pane->filling ? STYLE_WARNING : STYLE_BAD, problem);
    else if (document->hidden)
        paragraph_paint(inside, 0, STYLE_PLAIN,
                        "Where will it spend its time? Have a guess.\n\nh shows the answer.");
    else if (!document->long_run)
        area_text(inside, 0, 0, STYLE_FAINT, "Working it out…");
    else
        paint_results(pane, area, inside);
}
