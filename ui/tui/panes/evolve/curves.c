#include "tui/panes/evolve/curves.h"

#include "base/display.h"
#include "format/picture/plot.h"
#include "tui/widgets/plot.h"

#include <math.h>

#define FLAT 0.02
#define MAX_LABEL 12

/* A state's curve, its limit, and the same of the ghost. */
#define CURVES_A_STATE 4

/* One chart serves the screen and the file. */
typedef struct {
    Chart chart;
    Curve curves[COURSE_MAX_STATES * CURVES_A_STATE];
    GPtrArray *owned;
} Drawing;

static void drawing_clear(Drawing *drawing)
{
    g_ptr_array_unref(drawing->owned);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, drawing_clear)

static void *own(Drawing *drawing, void *data)
{
    g_ptr_array_add(drawing->owned, data);
    return data;
}

/* A chain that settles quickly, or swings for ever, is clearer over fewer steps. */
static size_t points_to_show(const Evolve *evolve)
{
    const Course *course = evolve->moment->course;
    const LongRun *run = evolve_long_run(evolve);
    double needed = run && !run->limit ? 10 : course_flat_from(course, FLAT);
    if (evolve->ghost && (!run || run->limit))
        needed = fmax(needed, course_flat_from(evolve->ghost->course, FLAT));
    needed = fmax(needed, (double)evolve->moment->question.time);
    return needed <= 10 ? 11 : needed <= 20 ? 21 : course->count;
}

static void add_curve(Drawing *drawing, Curve curve, const char *suffix)
{
    curve.name = own(drawing, g_strconcat(curve.name, suffix, NULL));
    drawing->curves[drawing->chart.curve_count++] = curve;
}

/* A copy of the first `known` values, with a gap for the rest. */
static double *until(Drawing *drawing, const double *values, size_t known)
{
    double *copy = own(drawing, g_new(double, drawing->chart.count));
    for (size_t i = 0; i < drawing->chart.count; i++)
        copy[i] = i < known ? values[i] : nan("");
    return copy;
}

static double *level(Drawing *drawing, double value)
{
    double *values = own(drawing, g_new(double, drawing->chart.count));
    for (size_t i = 0; i < drawing->chart.count; i++)
        values[i] = value;
    return values;
}

static void add_state(Drawing *drawing, const Evolve *evolve, size_t index, size_t known)
{
    const Course *course = evolve->moment->course;
    const LongRun *run = evolve->document->hidden ? NULL : evolve_long_run(evolve);
    State state = course->choice.states[index];
    const char *name = evolve->moment->question.chain->names[state];
    size_t colour = (size_t)(evolve_colour(evolve, state) - STYLE_FIRST_SERIES);
    add_curve(drawing,
              (Curve){name, until(drawing, course->values[index], known), colour, CURVE_SOLID}, "");
    if (run && run->limit)
        add_curve(drawing,
                  (Curve){name, level(drawing, run->limit->real[state]), colour, CURVE_DASHED},
                  " limit");
    const Course *ghost = evolve->ghost ? evolve->ghost->course : NULL;
    if (!ghost || ghost->logarithmic != course->logarithmic ||
        ghost->choice.states[index] == NO_STATE)
        return;
    add_curve(drawing,
              (Curve){name, until(drawing, ghost->values[index], MIN(known, ghost->count)), colour,
                      CURVE_FAINT},
              " kept");
    if (evolve->kept_limit && run)
        add_curve(drawing,
                  (Curve){name,
                          level(drawing, evolve->kept_limit->real[ghost->choice.states[index]]),
                          colour, CURVE_FAINT_DASHED},
                  " kept limit");
}

static void draw(Drawing *drawing, const Evolve *evolve)
{
    const Moment *moment = evolve->moment;
    const Course *course = moment->course;
    const char *title = draft_title(evolve->document->draft);
    *drawing = (Drawing){.chart = {title ? title : evolve->document->name, "t", "probability",
                                   course->times, points_to_show(evolve), course->logarithmic,
                                   drawing->curves, 0},
                         .owned = g_ptr_array_new_with_free_func(g_free)};
    size_t known = drawing->chart.count;
    double last_known = (double)moment->question.time - evolve->now_hidden;
    while (evolve->document->hidden && known > 0 && course->times[known - 1] > last_known)
        known--;
    for (size_t i = 0; i < course->choice.count; i++)
        add_state(drawing, evolve, i, known);
}

bool curves_save(const Evolve *evolve, const char *path, GError **error)
{
    g_auto(Drawing) drawing;
    draw(&drawing, evolve);
    return plot_save(&drawing.chart, path, error);
}

static double x_of(const Chart *chart, double time)
{
    return chart->logarithmic ? log10(fmax(time, 1)) : time;
}

static Plot paint_axes(const Evolve *evolve, const Chart *chart, Area area)
{
    double low = INFINITY, high = -INFINITY;
    for (const Curve *curve = chart->curves; curve < chart->curves + chart->curve_count; curve++)
        for (size_t i = 0; i < chart->count; i++) {
            low = fmin(low, curve->y[i]);
            high = fmax(high, curve->y[i]);
        }
    if (!(high - low > 1e-9 * high)) {
        low = 0;
        high = high > 0 && high < 0.01 ? 2 * high : 1;
    } else if (evolve->document->hidden) {
        /* Room on both sides for what is still to come. */
        double span = high - low;
        low = fmax(0, low - span);
        high = fmin(1, high + span);
    }
    double end =
        chart->logarithmic ? (double)evolve->moment->course->end : chart->x[chart->count - 1];
    Plot plot = plot_axes(area, 0, x_of(chart, end), low, high, true);
    if (!chart->logarithmic)
        return plot;
    Area axis = area_part(area, plot.area.left - area.left, area.height - 1, plot.area.width, 1);
    area_fill(axis, STYLE_PLAIN, ' ');
    for (int decade = 0; decade <= plot.x_max; decade += plot.x_max > 8 ? 3 : 1)
        area_printf(axis, MIN(plot_column(&plot, decade), axis.width - 4), 0, STYLE_FAINT,
                    decade ? "1e%d" : "1", decade);
    return plot;
}

static void paint_curve(const Plot *plot, const Chart *chart, const Curve *curve, bool joined)
{
    Style colour = curve->stroke == CURVE_SOLID ? style_series(curve->colour) : STYLE_FAINT;
    size_t first = chart->logarithmic; /* which has no place for time 0 */
    for (size_t i = first; i < chart->count && !isnan(curve->y[i]); i++) {
        double x = x_of(chart, chart->x[i]);

        if (i == first || !joined)
            plot_dot(plot, colour, x, curve->y[i]);
        else
            plot_line(plot, colour, x_of(chart, chart->x[i - 1]), curve->y[i - 1], x, curve->y[i]);
    }
}

/* Each name stands by the end of its curve, or on the nearest free row. */
static void paint_labels(const Plot *plot, const Chart *chart, Area labels)
{
    g_autofree bool *taken = g_new0(bool, (size_t)plot->area.height + 1);
    for (const Curve *curve = chart->curves; curve < chart->curves + chart->curve_count; curve++) {
        size_t last = chart->count - 1;
        while (last > 0 && isnan(curve->y[last]))
            last--;
        for (int i = 0; curve->stroke == CURVE_SOLID && i < 2 * plot->area.height; i++) {
            int row = plot_row(plot, curve->y[last]) + (i % 2 ? -(i + 1) / 2 : i / 2);
            if (row < 0 || row >= plot->area.height || taken[row])
                continue;
            taken[row] = true;
            area_text(labels, 1, row, style_series(curve->colour), curve->name);
            break;
        }
    }
}

static char *title_of(const Evolve *evolve)
{
    const Course *course = evolve->moment->course;
    const char *const *names = evolve->moment->question.chain->names;
    GString *title = g_string_new("probability");
    if (course->choice.count == 1)
        g_string_append_printf(title, " of %s", names[course->choice.states[0]]);
    if (evolve->moment->question.time > course->end)
        g_string_append_printf(title, " over the first %s steps", number_grouped(course->end).text);
    else
        g_string_append(title, course->logarithmic ? " over time, on a log scale" : " over time");
    return g_string_free(title, false);
}

void curves_paint(const Evolve *evolve, Area box)
{
    const Moment *moment = evolve->moment;
    const StateChoice *choice = &moment->course->choice;
    const LongRun *run = evolve_long_run(evolve);
    g_auto(Drawing) drawing;
    draw(&drawing, evolve);
    const Chart *chart = &drawing.chart;
    g_autofree char *title = title_of(evolve);
    Area inside = area_box(box, title);
    int label_width = 0;
    for (size_t i = 0; choice->count > 1 && i < choice->count; i++)
        label_width =
            MAX(label_width, 1 + display_width(moment->question.chain->names[choice->states[i]]));
    Area labels = area_cut_right(&inside, MIN(label_width, MAX_LABEL));
    Plot plot = paint_axes(evolve, chart, inside);

    double now = (double)moment->question.time;
    bool joined = !chart->logarithmic || !run || run->limit;
    static const Stroke order[] = {CURVE_FAINT_DASHED, CURVE_DASHED, CURVE_FAINT, CURVE_SOLID};
    for (size_t pass = 0; pass < G_N_ELEMENTS(order); pass++)
        for (const Curve *curve = chart->curves; curve < chart->curves + chart->curve_count;
             curve++)
            if (curve->stroke == order[pass] && pass < 2)
                plot_level(&plot, pass ? style_series(curve->colour) : STYLE_FAINT, curve->y[0]);
            else if (curve->stroke == order[pass])
                paint_curve(&plot, chart, curve, joined);
    paint_labels(&plot, chart, labels);
    if (moment->question.time > moment->course->end)
        return;
    for (size_t i = 0; !(evolve->now_hidden && evolve->document->hidden) && i < choice->count; i++)
        plot_mark(&plot, evolve_colour(evolve, choice->states[i]) | STYLE_BOLD, x_of(chart, now),
                  moment->now->real[choice->states[i]], U'●');
    plot_pointer(&plot, STYLE_ACCENT, x_of(chart, now), number_rounded(now, 6).text);
}
