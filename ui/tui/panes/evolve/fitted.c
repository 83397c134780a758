#include "tui/panes/evolve/paint.h"

#include "base/display.h"
#include "tui/widgets/bar.h"
#include "tui/widgets/scroll.h"

#include <math.h>

enum {
    COUNT_WIDTH = 16,
    NUMBER_WIDTH = 8,
    NUMBERS = 3
};

#define STANDARD_ERRORS 2 /* 19 in 20 estimates lie within */

static guint32 times_taken(const Fit *fit, State from, const char *to)
{
    State fitted = draft_lookup(fit->draft, to);
    for (size_t i = fit->row_start[from]; i < fit->row_start[from + 1]; i++)
        if (fit->tallies[i].to == fitted)
            return fit->tallies[i].count;
    return 0;
}

static void paint_cells(Area row, Style style, const char *count, const char *const *numbers)
{
    area_text_right(row, 0, 0, COUNT_WIDTH, style, count);
    for (int i = 0; i < NUMBERS; i++)
        area_text_right(row, COUNT_WIDTH + i * NUMBER_WIDTH, 0, NUMBER_WIDTH, style, numbers[i]);
}

static NumberText three_decimals(double value)
{
    NumberText shown;
    g_ascii_formatd(shown.text, sizeof shown.text, "%.3f", value);
    return shown;
}

static void paint_edge(const Evolve *evolve, Area row, State from, size_t edge)
{
    const Chain *chain = evolve->walker->chain;
    State fitted = evolve->fit ? draft_lookup(evolve->fit->draft, chain->names[from]) : NO_STATE;
    guint64 total = fitted == NO_STATE ? 0 : fit_row_total(evolve->fit, fitted);
    double truth = chain->probability[edge], estimate = 0;
    NumberText true_text = three_decimals(truth);
    Area cells = area_cut_right(&row, COUNT_WIDTH + NUMBERS * NUMBER_WIDTH);
    if (total == 0) {
        paint_cells(cells, STYLE_FAINT, "never left", (const char *[]){"", true_text.text, ""});
    } else {
        guint32 count = times_taken(evolve->fit, fitted, chain->names[chain->target[edge]]);
        double spread = STANDARD_ERRORS * sqrt(truth * (1 - truth) / (double)total);
        estimate = count / (double)total;
        g_autofree char *counted =
            g_strdup_printf("%s / %s", number_grouped(count).text, number_grouped(total).text);
        NumberText estimate_text = three_decimals(estimate), spread_text = three_decimals(spread);
        paint_cells(cells, STYLE_PLAIN, counted,
                    (const char *[]){estimate_text.text, true_text.text, spread_text.text});
    }
    Style colour = evolve_colour(evolve, from);
    bar_paint(row, 0, 0, row.width, colour, estimate);
    bars_mark(row, truth, estimate, colour, U'┃');
}

void fitted_paint(const Evolve *evolve, Area box)
{
    const Chain *chain = evolve->walker->chain;
    g_autofree char *title = g_strdup_printf("the chain fitted back from %s steps",
                                             number_grouped(walker_steps(evolve->walker)).text);
    Area inside = area_box(box, title);
    Area headings = area_cut_top(&inside, 1);
    paint_cells(area_cut_right(&headings, COUNT_WIDTH + NUMBERS * NUMBER_WIDTH), STYLE_FAINT,
                "counted", (const char *[]){"fitted", "┃ true", "±"});

    /* From the selected state on, but from an earlier one if that leaves rows empty. */
    State selected = evolve_selected(evolve, chain->size), from = selected;
    while (from > 0 &&
           chain_edge_count(chain) - chain->row_start[from - 1] <= (size_t)inside.height)
        from--;
    size_t first = chain->row_start[from];
    size_t end = MIN(chain_edge_count(chain), first + (size_t)inside.height);
    int name_width = 1;
    for (size_t e = first; e < end; e++)
        name_width = MAX(name_width, display_width(chain->names[chain->target[e]]));
    name_width = MIN(name_width, inside.width / 7);
    for (size_t e = first; e < end; e++) {
        from += e == chain->row_start[from + 1];
        Area row = area_cut_top(&inside, 1), names = area_cut_left(&row, 2 * name_width + 4);
        if (e == chain->row_start[from])
            area_text_left(names, 0, 0, name_width,
                           from == selected ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN,
                           chain->names[from]);
        area_put(names, name_width + 1, 0, STYLE_FAINT, U'→');
        area_text_left(names, name_width + 3, 0, name_width, STYLE_PLAIN,
                       chain->names[chain->target[e]]);
        paint_edge(evolve, row, from, e);
    }
    scroll_paint(box, first, (int)(end - first), chain_edge_count(chain));
}
