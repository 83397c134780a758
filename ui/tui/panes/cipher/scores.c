#include "tui/panes/cipher/panels.h"

#include "tui/widgets/plot.h"

#include <math.h>

#define SHORTEST_AXIS 100

NumberText show_score(double score)
{
    NumberText text;
    const char *sign = score < 0 ? "−" : "";
    if (isinf(score))
        g_snprintf(text.text, sizeof text.text, "%s∞", sign);
    else
        g_snprintf(text.text, sizeof text.text, "%s%.1f", sign, fabs(score));
    return text;
}

/* The axis grows in jumps, so that the curve stands still in between. */
static double axis_end(guint64 time)
{
    double end = SHORTEST_AXIS;
    for (int i = 0; end < (double)time; i++)
        end *= i % 2 ? 2 : 5;
    return end > 2500 || time <= 500 ? end : 2500;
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
    Area inside =
        area_box(area, isfinite(truth) ? "log-score (dashes: the true key)" : "log-score");
    if (isinf(low)) {
        area_text_centre(inside, 0, inside.height / 2, inside.width, STYLE_WARNING,
                         "P(f) = 0 for every key so far");
        return;
    }
    Plot plot =
        plot_axes(inside, 0, axis_end(now->time), low, fmax(high, low + 1), inside.height >= 6);
    if (isfinite(truth))
        plot_level(&plot, STYLE_FAINT, truth);
    for (guint runner = 0; runner < now->count; runner++)
        plot_runner(&plot, self->race, runner);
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
    if (now->count == 1)
        paint_figure(&inside, "start", number_grouped(now->starts).text);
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
