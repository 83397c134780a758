#include "tui/panes/cipher/panels.h"

#include "base/display.h"
#include "tui/widgets/plot.h"

#include <math.h>

#define SHORTEST_AXIS 500
#define ROWS_FOR_AXES 10

/* The axis grows in jumps, so that the curve stands still in between. */
static double axis_end(guint64 time)
{
    double end = SHORTEST_AXIS;
    while (end < (double)time)
        end *= 2;
    return end;
}

static void plot_runner(const Plot *plot, const Race *race, guint runner)
{
    const ScoreTrace *trace = race_trace(race);
    const Standing *now = race_standing(race);
    for (guint i = 0; i < trace->count; i++) {
        bool is_last = i + 1 == trace->count;
        double from = trace->score[i][runner];
        double to = is_last ? now->runner[runner].score : trace->score[i + 1][runner];
        guint64 end = is_last ? now->time : (i + 1) * trace->stride;
        if (isfinite(from) && isfinite(to))
            plot_line(plot, style_series(runner), (double)(i * trace->stride), from, (double)end,
                      to);
    }
}

/* Round numbers on the axis would waste half of a low plot. */
static Plot plot_closely(Area area, double end, double low, double high)
{
    low = floor(low / 10) * 10;
    high = fmax(ceil((high + (high - low) / 10) / 10) * 10, low + 10);
    g_autofree char *bottom = g_strdup_printf("%.0f ┤", low),
                    *top = g_strdup_printf("%.0f ┤", high + 0.0);
    Area labels = area_cut_left(&area, display_width(bottom));
    area_fill(area_part(labels, labels.width - 1, 0, 1, labels.height), STYLE_FAINT, U'│');
    area_text_right(labels, 0, 0, labels.width, STYLE_FAINT, top);
    area_text(labels, 0, labels.height - 1, STYLE_FAINT, bottom);
    return (Plot){area, 0, end, low, high, false};
}

void score_plot_paint(const Workbench *self, Area area)
{
    const ScoreTrace *trace = race_trace(self->race);
    const Standing *now = race_standing(self->race);
    double truth = self->knows_truth && self->marks_wrong
                       ? pair_matrix_score(self->matrix, self->message, &self->truth)
                       : -(double)INFINITY;
    double low = (double)INFINITY, high = truth;
    for (guint i = 0; i <= trace->count; i++)
        for (guint runner = 0; runner < now->count; runner++) {
            double score = i < trace->count ? trace->score[i][runner] : now->runner[runner].score;
            low = isfinite(score) ? fmin(low, score) : low;
            high = fmax(high, score);
        }
    double end = axis_end(now->time);
    g_autofree char *title =
        g_strdup_printf("log-score over %s proposals%s", number_grouped((guint64)end).text,
                        isfinite(truth) ? " (╌ true key)" : "");
    Area inside = area_box(area, title);
    if (isinf(low)) {
        area_text_centre(inside, 0, inside.height / 2, inside.width, STYLE_WARNING,
                         "P(f) = 0 for every key so far");
        return;
    }
    Plot plot = inside.height >= ROWS_FOR_AXES ? plot_axes(inside, 0, end, low, high, true)
                                               : plot_closely(inside, end, low, high);
    if (isfinite(truth))
        plot_level(&plot, STYLE_FAINT, truth);
    for (guint runner = 0; runner < now->count; runner++)
        plot_runner(&plot, self->race, (race_leader(self->race) + 1 + runner) % now->count);
}

static void paint_figure(Area *area, const char *label, const char *value)
{
    Area row = area_cut_top(area, 1);
    int x = area_text(row, 0, 0, STYLE_FAINT, label);
    area_text_right(row, x, 0, row.width - x, STYLE_PLAIN, value);
}

void run_figures_paint(const Workbench *self, Area area)
{
    static const char *const rules[] = {"Metropolis", "greedy", "fair coin"};
    const Standing *now = race_standing(self->race);
    const Textbook *chain = &now->runner[race_leader(self->race)];
    g_autoptr(GString) title = g_string_new(rules[self->rule]);
    if (self->rule == RULE_METROPOLIS && self->temperature != 1)
        g_string_append_printf(title, ", T = %s", number_rounded(self->temperature, 3).text);
    if (now->starts > 1)
        g_string_append_printf(title, ", start %u", now->starts);
    Area inside = area_box(area, title->str);
    double best;
    race_best(self->race, &best);
    g_autofree char *accepted =
        g_strdup_printf("%.0f %%", 100.0 * (double)chain->accepted / (double)MAX(1, now->time));
    g_autofree char *speed = self->speed == SPEED_FLAT_OUT
                                 ? g_strdup("flat out")
                                 : g_strdup_printf("%s/s", number_grouped(self->speed).text);
    paint_figure(&inside, "proposals", number_grouped(now->time).text);
    paint_figure(&inside, "accepted", accepted);
    paint_figure(&inside, "now", show_score(chain->score).text);
    paint_figure(&inside, "best", show_score(best).text);
    paint_figure(&inside, "speed", speed);

    paint_figure(&inside, "smoothing ε", number_rounded(self->epsilon, 3).text);
    paint_figure(&inside, "seed", number_grouped(self->seed).text);
}

void runners_paint(const Workbench *self, Area area)
{
    const Standing *now = race_standing(self->race);
    Area inside = area_box(area, "independent runs");
    for (guint i = 0; i < now->count; i++) {
        Area row = area_cut_top(&inside, 1);
        area_printf(area_cut_left(&row, 3), 0, 0, style_series(i) | STYLE_BOLD, "%u", i + 1);
        area_text(area_cut_left(&row, 10), 0, 0, style_series(i),
                  show_score(now->runner[i].score).text);
        if (now->ending) {
            bool agrees = race_agrees(self->race, i);
            area_text(area_cut_left(&row, 8), 0, 0, agrees ? STYLE_GOOD : STYLE_BAD,
                      agrees ? "best" : "differs");
        }
        reading_paint_line(self, &now->runner[i].key, row, STYLE_PLAIN);
    }
}
