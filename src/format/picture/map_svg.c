#include "format/picture/map_svg.h"

#include "base/file.h"
#include "format/picture/line_ticks.h"
#include "format/picture/map_pen.h"
#include "format/picture/plot.h"
#include "layout/figure.h"

#define PAGE_WIDTH 820
#define LEFT 90.0
#define SIDE 600.0 /* of the picture */
#define BARS_HEIGHT 260.0
#define HEADING 36
#define MAX_PIXELS 300
#define MAX_CELL 90.0
#define MIN_FONT 7.0

/* Neighbours of one colour share a rectangle. */
static void put_pixels(const MapPen *pen, const Raster *raster, double width, double height)
{
    double across = width / raster->width, down = height / raster->height;
    double gap = across > 24 ? 1 : -0.3;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0, end; x < raster->width; x = end) {
            const double *row = raster->pixels + y * raster->width;
            SvgColour fill = pen_fill(pen, row[x]);
            for (end = x + 1; gap < 0 && end < raster->width &&
                              g_str_equal(pen_fill(pen, row[end]).text, fill.text);)
                end++;
            if (!isnan(row[x]))
                pen_box(pen->out, LEFT + x * across, y * down, (end - x) * across - gap, down - gap,
                        fill.text);
        }
    pen_legend(pen, raster, LEFT + width + 24, CLAMP(height, 100, BARS_HEIGHT));
}

static void put_cell(const MapPen *pen, int column, int row, double cell)
{
    const Shape *shape = pen->shape;
    State state = shape_state_at(shape, column, row);
    int square = shape->kind == SHAPE_BOARD ? shape_square(shape, column, row) : -1;
    State end = square < 0 ? NO_STATE : shape->jumps[row * shape->columns + column];
    double x = LEFT + (column + 0.5) * cell, y = (row + 0.5) * cell,
           size = MIN(PEN_FONT + 1, cell / 3);
    double value =
        state != NO_STATE && pen->figure->values ? pen->figure->values[state] : (double)NAN;
    bool is_dark = state != NO_STATE &&
                   (isfinite(value) ? heat_share(&pen->scale, value) < 0.55 : !pen->figure->values);
    const char *ink = is_dark ? "white" : PEN_INK;
    if (state != NO_STATE || square >= 0)
        pen_fitted(pen->out, x, y - 0.6 * size, size, cell - 4, "middle", ink,
                   state != NO_STATE ? pen->names[state] : number_whole((guint64)square).text);
    if (end != NO_STATE) {
        bool rises =
            shape_square(shape, shape->places[end].column, shape->places[end].row) > square;
        g_autofree char *text = g_strconcat(rises ? "↗" : "↘", pen->names[end], NULL);
        pen_fitted(pen->out, x, y + 0.7 * size, size, cell - 4, "middle",
                   state != NO_STATE ? ink
                   : rises           ? "#1a7f37"
                                     : "#c62828",
                   text);
    } else if (state == NO_STATE && square >= 0) {
        pen_text(pen->out, x, y + 0.7 * size, size, "middle", ink, "?");
    } else if (!isnan(value)) {
        pen_fitted(pen->out, x, y + 0.7 * size, 0.85 * size, cell - 4, "middle", ink,
                   number_rounded(value, 3).text);
    }
}

static void put_corner(const MapPen *pen, int column, int row, double x, double y)
{
    State state = shape_state_at(pen->shape, column, row);
    if (state != NO_STATE)
        pen_fitted(pen->out, x, y, PEN_FONT, LEFT - 10, column ? "end" : "start", PEN_INK,
                   pen->names[state]);
}

/* Each of these gives the height that it took. */

static double draw_grid(MapPen *pen)
{
    const Shape *shape = pen->shape;
    double cell = MIN(SIDE / MAX(shape->columns, shape->rows), MAX_CELL);
    double width = MAX(cell * shape->columns, 2 * MAX_CELL),
           height = MAX(cell * shape->rows, MAX_CELL / 2);
    bool labelled = cell >= 4 * MIN_FONT;
    width = labelled ? cell * shape->columns : width;
    g_autoptr(Raster) raster = raster_of_values(
        shape, pen->figure->values, MIN(shape->columns, MAX_PIXELS), MIN(shape->rows, MAX_PIXELS));
    pen->scale = heat_scale(raster, pen->figure->chances);
    put_pixels(pen, raster, width, height);
    for (int i = 0; i < shape->columns * shape->rows && labelled; i++)
        put_cell(pen, i % shape->columns, i / shape->columns, cell);
    for (int i = 0; i < 4 && !labelled; i++)
        put_corner(pen, i % 2 * (shape->columns - 1), i / 2 * (shape->rows - 1),
                   LEFT + i % 2 * width, i / 2 ? height + PEN_FONT : -0.7 * PEN_FONT);
    return MAX(height, 100);
}

static double draw_matrix(MapPen *pen)
{
    const Shape *shape = pen->shape;
    g_autoptr(Raster) raster = raster_of_matrix(shape, shape->blocks);
    pen->scale = heat_scale(raster, true);
    put_pixels(pen, raster, SIDE, SIDE);
    for (int i = 0, count = MIN(shape->columns, 40); i < count; i++) {
        int row = part_of(i, count, shape->columns);
        pen_fitted(pen->out, LEFT - 6, (row + 0.5) * SIDE / shape->columns, PEN_FONT, LEFT - 10,
                   "end", PEN_INK, pen->names[shape->states[row]]);
    }
    return SIDE;
}

static double draw_ring(MapPen *pen)
{
    const Shape *shape = pen->shape;
    int sectors = MIN(shape->columns, MAX_PIXELS),
        names = shape->columns <= 40 ? shape->columns : 20;
    double radius = 170, x = LEFT + SIDE / 2, y = radius + 60;
    g_autoptr(Raster) raster = raster_of_values(shape, pen->figure->values, sectors, 1);
    pen->scale = heat_scale(raster, pen->figure->chances);
    for (int i = 0; i < sectors; i++) {
        double from = 2 * G_PI * (i - 0.5) / sectors,
               to = 2 * G_PI * (i + 0.5) / sectors + (sectors > 60 ? 0.004 : -0.008);
        g_string_append_printf(pen->out,
                               "<path d=\"M%s %sA%s %s 0 0 1 %s %s\" fill=\"none\" stroke=\"%s\" "
                               "stroke-width=\"70\"/>\n",
                               PEN_AT(x + radius * sin(from)), PEN_AT(y - radius * cos(from)),
                               PEN_AT(radius), PEN_AT(radius), PEN_AT(x + radius * sin(to)),
                               PEN_AT(y - radius * cos(to)), pen_fill(pen, raster->pixels[i]).text);
    }
    for (int i = 0; i < names; i++) {
        int column = part_of(i, names, shape->columns);
        double angle = 2 * G_PI * column / shape->columns;
        pen_fitted(pen->out, x + (radius + 46) * sin(angle), y - (radius + 46) * cos(angle),
                   PEN_FONT, LEFT - 10,
                   sin(angle) > 0.2    ? "start"
                   : sin(angle) < -0.2 ? "end"
                                       : "middle",
                   PEN_INK, pen->names[shape->states[column]]);
    }
    pen_legend(pen, raster, LEFT + SIDE + 24, BARS_HEIGHT);
    return 2 * y;
}

static void put_line_names(const MapPen *pen)
{
    const Shape *shape = pen->shape;
    double widest = 0;
    for (int i = 0; i <= MAX_PIXELS; i++)
        widest = MAX(
            widest,
            figure_text_width(pen->names[shape->states[part_of(i, MAX_PIXELS, shape->columns - 1)]],
                              PEN_FONT));
    widest = MIN(widest, 2 * LEFT) + PEN_FONT;
    LineTicks ticks = line_ticks(shape, pen->names, SIDE / widest);
    for (int column = ticks.first; column < shape->columns; column += ticks.every) {
        double x = LEFT + (column + 0.5) * SIDE / shape->columns;
        pen_box(pen->out, x - 0.5, BARS_HEIGHT, 1, 5, PEN_INK);
        pen_fitted(pen->out, x, BARS_HEIGHT + 15, PEN_FONT, widest, "middle", PEN_INK,
                   pen->names[shape->states[column]]);
    }
}

static double draw_bars(MapPen *pen)
{
    GString *out = pen->out;
    int bars = bar_count(pen->shape->columns, MAX_PIXELS);
    g_autoptr(Raster) values = raster_of_bars(pen->shape, pen->figure->values, bars);
    g_autoptr(Raster) limit = raster_of_bars(pen->shape, pen->figure->limit, bars);
    double low = MIN(values->low, 0), high = MAX(MAX(values->high, limit->high), 0);
    high = high - low > 1e-290 ? high : 1;
    double step = plot_round_step(high - low, 5), first = floor(low / step),
           last = ceil(high / step);
    double unit = BARS_HEIGHT / ((last - first) * step), ground = last * step * unit,
           pitch = SIDE / bars;
    for (int tick = (int)first; tick <= (int)last; tick++) {
        pen_box(out, LEFT, ground - tick * step * unit - 0.5, SIDE, 1, tick ? "#e1e4e8" : PEN_INK);
        pen_text(out, LEFT - 8, ground - tick * step * unit, PEN_FONT, "end", PEN_INK,
                 number_rounded(tick * step, 4).text);
    }
    for (int bar = 0; bar < bars; bar++) {
        double height = values->pixels[bar] * unit, gap = pitch > 4 ? pitch / 8 : 0;
        if (isinf(values->pixels[bar]))
            pen_box(out, LEFT + bar * pitch + gap, 0, pitch - 2 * gap, BARS_HEIGHT, "#b8bec6");
        else if (fabs(height) >= 0.01)
            pen_box(out, LEFT + bar * pitch + gap, ground - MAX(height, 0), pitch - 2 * gap,
                    fabs(height), "#2f6fb7");
    }
    pen->scale = (HeatScale){0};
    pen_legend(pen, values, LEFT + SIDE + 24, 0);
    if (pen->figure->limit) {
        g_string_append(out, "<polyline fill=\"none\" stroke=\"#d9730d\" stroke-width=\"1.5\" "
                             "stroke-dasharray=\"5 3\" points=\"");
        for (int bar = 0; bar < bars; bar++)
            g_string_append_printf(out, "%s,%s ", PEN_AT(LEFT + (bar + 0.5) * pitch),
                                   PEN_AT(ground - limit->pixels[bar] * unit));
        g_string_append(out, "\"/>\n");
        pen_text(out, LEFT + SIDE + 24, 40, PEN_FONT, "start", "#d9730d", "- - the limit");
    }
    put_line_names(pen);
    return BARS_HEIGHT;
}

static double draw(MapPen *pen)
{
    const Shape *shape = pen->shape;
    if (shape->matrix && !pen->figure->values)
        return draw_matrix(pen);
    return shape->kind == SHAPE_RING ? draw_ring(pen)
           : shape->rows == 1        ? draw_bars(pen)
                                     : draw_grid(pen);
}

void map_write_svg(const Shape *shape, const char *const *names, const char *title,
                   const MapFigure *figures, size_t count, GString *out)
{
    g_autoptr(GString) body = g_string_new(NULL);
    int top = title ? HEADING : 0;
    if (title)
        pen_fitted(body, PAGE_WIDTH / 2.0, 24, 17, PAGE_WIDTH - 20, "middle", PEN_INK, title);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(body, "<g transform=\"translate(0 %d)\">\n", top += HEADING + 10);
        pen_fitted(body, LEFT, -26, 14, SIDE, "start", PEN_INK, figures[i].caption);
        top += (int)draw(&(MapPen){body, shape, names, .figure = figures + i}) + HEADING;
        g_string_append(body, "</g>\n");
    }
    g_string_append_printf(out,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                           "viewBox=\"0 0 %d %d\" "
                           "font-family=\"Helvetica, Arial, sans-serif\" xml:space=\"preserve\">\n",
                           PAGE_WIDTH, top, PAGE_WIDTH, top);
    pen_box(out, 0, 0, PAGE_WIDTH, top, "white");
    g_string_append_printf(out, "%s</svg>\n", body->str);
}

bool map_save(const Shape *shape, const char *const *names, const char *title,
              const MapFigure *figure, const char *path, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    map_write_svg(shape, names, title, figure, 1, out);
    return file_write(path, out->str, out->len, error);
}
