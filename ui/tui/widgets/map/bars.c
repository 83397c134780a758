/* A line of states as a bar chart. */
#include "tui/widgets/map/kinds.h"

#include "base/display.h"
#include "format/picture/line_ticks.h"

#include <math.h>

#define AXIS_WIDTH 8
#define MAX_PITCH 9
#define NAME_WIDTH 12
#define EIGHTHS 8

typedef struct {
    Area plot;  /* above the axis and the names */
    int states; /* along it */
    int bars;
    double low, high;
} BarChart;

static BarChart chart_of(Area area, const Shape *shape)
{
    int room = area.width - AXIS_WIDTH, bars = bar_count(shape->columns, room);
    /* Bars are equally wide, unless that would leave much of the room empty. */
    int pitch = MIN(room / bars, MAX_PITCH),
        width = pitch == 1 && 4 * bars < 3 * room ? room : pitch * bars;
    return (BarChart){area_part(area, AXIS_WIDTH + (room - width) / 2, 0, width, area.height - 2),
                      shape->columns, .bars = bars};
}

static int bar_left(const BarChart *chart, int bar)
{
    return (bar * chart->plot.width + chart->bars - 1) / chart->bars;
}

static int bar_width(const BarChart *chart, int bar)
{
    int width = bar_left(chart, bar + 1) - bar_left(chart, bar);
    return width - (width > 2);
}

static int x_of(const BarChart *chart, int column)
{
    int bar = bar_of_column(column, chart->states, chart->bars);
    return bar_left(chart, bar) + (bar_width(chart, bar) - 1) / 2;
}

/* The next round number away from 0. */
static double rounded_out(double value)
{
    static const double steps[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    double unit = pow(10, floor(log10(fabs(value))));
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && unit > 0; i++)
        if (steps[i] * unit >= fabs(value) * (1 - 1e-9))
            return copysign(steps[i] * unit, value);
    return value;
}

/* In rows from the bottom. */
static double height_of(const BarChart *chart, double value)
{
    return CLAMP((value - chart->low) / (chart->high - chart->low), 0, 1) * chart->plot.height;
}

static void paint_bar(const BarChart *chart, int bar, double value, Style style)
{
    Area column =
        area_part(chart->plot, bar_left(chart, bar), 0, bar_width(chart, bar), chart->plot.height);
    int ground = (int)round(height_of(chart, 0)), last = column.height - 1;
    if (!isfinite(value)) {
        if (isinf(value))
            area_put(column, (column.width - 1) / 2, value > 0 ? 0 : last, STYLE_FAINT, U'∞');
        return;
    }
    int eighths = (int)round(height_of(chart, value) * EIGHTHS);
    for (int row = ground; value > 0 && row * EIGHTHS < eighths; row++)
        area_fill(area_part(column, 0, last - row, column.width, 1), style,
                  U"▁▂▃▄▅▆▇█"[MIN(eighths - row * EIGHTHS, EIGHTHS) - 1]);
    for (int row = ground; value < 0 && row * EIGHTHS > eighths + 1; row--)
        area_fill(area_part(column, 0, column.height - row, column.width, 1), style,
                  row * EIGHTHS - eighths > 5 ? U'█' : U'▀');
}

/* Where a dot falls on a bar, it is cut out of it. */
static void paint_dots(const BarChart *chart, const Raster *raster, Style style, gunichar dot)
{
    for (int bar = 0; bar < chart->bars; bar++) {
        double height = height_of(chart, raster->pixels[bar]);
        if (!(height * EIGHTHS >= 0.5))
            continue;
        int x = bar_left(chart, bar) + (bar_width(chart, bar) - 1) / 2;
        int y = chart->plot.height - (int)ceil(height);
        const Tile *tile = area_tile(chart->plot, x, y);
        bool on_bar = tile && tile->text[0] >= U'▅' && tile->text[0] <= U'█';
        area_put(chart->plot, x, y, on_bar ? tile->style | STYLE_REVERSE : style, dot);
    }
}

static void paint_tick(Area area, int x, int y, double value)
{
    NumberText number = number_rounded(value, 3);
    if (display_width(number.text) >= x)
        number = number_rounded(value, 2);
    area_text_right(area, 0, y, x - (display_width(number.text) < x), STYLE_FAINT, number.text);
    area_put(area, x, y, STYLE_FAINT, U'┤');
}

static void paint_axes(Area area, const BarChart *chart, bool numbered)
{
    int x = chart->plot.left - area.left - 1, bottom = chart->plot.height;
    area_fill(area_part(area, x, 0, 1, bottom), STYLE_FAINT, U'│');
    if (numbered) {
        if (chart->low < 0 && chart->high > 0)
            paint_tick(area, x, bottom - (int)round(height_of(chart, 0)), 0);
        paint_tick(area, x, 0, chart->high);
        paint_tick(area, x, bottom, chart->low);
    }
    area_put(area, x, bottom, STYLE_FAINT, U'└');
    area_fill(area_part(area, x + 1, bottom, chart->plot.width, 1), STYLE_FAINT, U'─');
}

/* Under its bar, unless it would touch another. */
static void paint_name(Area area, const BarChart *chart, int column, const char *name, Style style)
{
    int x = chart->plot.left - area.left + x_of(chart, column), y = area.height - 1;
    int width = MIN(display_width(name), MIN(NAME_WIDTH, area.width));
    int left = CLAMP(x - (width - 1) / 2, 0, area.width - width);
    if (style == STYLE_FAINT)
        area_put(area, x, y - 1, STYLE_FAINT, U'┬');
    for (int i = MAX(left - 1, 0); i <= left + width && i < area.width; i++)
        if (area_tile(area, i, y)->text[0] != ' ')
            return;
    area_text_left(area, left, y, width, style, name);
}

static void paint_names(Area area, const BarChart *chart, const Shape *shape,
                        const char *const *names)
{
    int widest = 1;
    for (int bar = 0; bar <= chart->bars; bar++)
        widest =
            MAX(widest,
                display_width(names[shape->states[part_of(bar, chart->bars, chart->states - 1)]]));
    widest = MIN(widest, NAME_WIDTH) + (chart->plot.width >= 3 * chart->states ? 1 : 4);
    LineTicks ticks = line_ticks(shape, names, (double)chart->plot.width / widest);
    for (int column = ticks.first; column < chart->states; column += ticks.every)
        paint_name(area, chart, column, names[shape->states[column]], STYLE_FAINT);
    paint_name(area, chart, 0, names[shape->states[0]], STYLE_FAINT);
}

/* Names all the states that share the cursor's bar, if there is room. */
static void paint_selected_name(Area area, const BarChart *chart, const Shape *shape,
                                const char *const *names, int column)
{
    int bar = bar_of_column(column, chart->states, chart->bars);
    State first = shape->states[bar_first_column(bar, chart->states, chart->bars)];
    State last = shape->states[bar_first_column(bar + 1, chart->states, chart->bars) - 1];
    g_autofree char *range = g_strconcat(names[first], "–", names[last], NULL);
    bool is_range = first != last && display_width(range) <= NAME_WIDTH;
    paint_name(area, chart, column, is_range ? range : names[shape->states[column]],
               STYLE_REVERSE | STYLE_BOLD);
}

/* Says that states share bars, in a top corner that the bars leave free. */
static void paint_sharing(const BarChart *chart)
{
    if (chart->bars == chart->states)
        return;
    int most = (chart->states - 3) / (chart->bars - 2) + 1;
    g_autofree char *text =
        g_strdup_printf("a bar: max of up to %s states", number_grouped((guint64)most).text);
    int width = display_width(text) + 2;
    for (int corner = 0; corner < 2 && width <= chart->plot.width; corner++) {
        Area room = area_part(chart->plot, corner ? 0 : chart->plot.width - width, 0, width, 1);
        int blank = 0;
        while (blank < width && area_tile(room, blank, 0)->text[0] == ' ')
            blank++;
        if (blank == width) {
            area_text(room, 1, 0, STYLE_FAINT, text);
            return;
        }
    }
}

static void paint(Area area, const Shape *shape, const MapLayers *layers)
{
    BarChart chart = chart_of(area, shape);
    g_autoptr(Raster) values = raster_of_bars(shape, layers->values, chart.bars);
    g_autoptr(Raster) limit = raster_of_bars(shape, layers->limit, chart.bars);
    g_autoptr(Raster) crowd = raster_of_bars(shape, layers->crowd, chart.bars);
    chart.low = rounded_out(MIN(values->low, 0));
    chart.high = rounded_out(
        MAX(MAX(values->high, layers->top), MAX(limit->high, layers->values ? 0 : crowd->high)));
    if (values->low > 0.9 * values->high) /* An even spread would be one wall. */
        chart.high = MAX(chart.high, rounded_out(2 * values->high));
    bool numbered = chart.high > chart.low;
    chart.high += !numbered;
    paint_axes(area, &chart, numbered);

    int selected = layers->selected < shape->size ? shape->places[layers->selected].column : -1;
    for (int bar = 0; bar < chart.bars; bar++) {
        bool is_selected =
            selected >= 0 && bar == bar_of_column(selected, chart.states, chart.bars);
        paint_bar(&chart, bar, values->pixels[bar],
                  is_selected ? style_series(1) : style_series(0));
    }
    paint_dots(&chart, limit, STYLE_PLAIN, U'·');
    paint_dots(&chart, crowd, STYLE_GOOD, U'○');
    paint_sharing(&chart);
    int left = chart.plot.left - area.left;
    if (selected >= 0)
        paint_selected_name(area, &chart, shape, layers->names, selected);
    paint_names(area, &chart, shape, layers->names);
    if (selected >= 0)
        map_paint_mark(area, left + x_of(&chart, selected), chart.plot.height, U'▲');
    if (layers->walker < shape->size)
        map_paint_mark(area, left + x_of(&chart, shape->places[layers->walker].column),
                       chart.plot.height, WALKER_MARK);
}

static State state_at(Area area, const Shape *shape, int x, G_GNUC_UNUSED int y)
{
    BarChart chart = chart_of(area, shape);
    x -= chart.plot.left - area.left;
    if (x < 0 || x >= chart.plot.width)
        return NO_STATE;
    int bar = part_of(x, chart.plot.width, chart.bars);
    return shape->states[bar_first_column(bar, chart.states, chart.bars)];
}

const MapKind bars_map = {paint, state_at};
