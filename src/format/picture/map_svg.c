#include "format/picture/map_svg.h"

#include "base/file.h"
#include "format/picture/plot.h"
#include "format/picture/svg.h"
#include "layout/figure.h"
#include "layout/raster.h"

#include <math.h>

#define PAGE_WIDTH 820
#define LEFT 90.0
#define SIDE 600.0 /* of the picture */
#define BARS_HEIGHT 260.0
#define HEADING 36
#define MAX_PIXELS 300
#define MAX_CELL 90.0
#define LEVELS 64
#define FONT 12.0
#define MIN_FONT 7.0
#define INK "#1c2128"

typedef struct {
    GString *out;
    const Shape *shape;
    const char *const *names;
    const MapFigure *figure;
    HeatScale scale;
} Drawer;

/* Whatever the locale. */
#define AT(value) number_shortest(round((value)*100) / 100).text

typedef struct {
    char text[8];
} Colour;

/* Dark blue to yellow, growing steadily lighter so that it also reads in grey. */
static Colour colour_of(double share)
{
    static const double stops[][3] = {
        {22, 30, 98}, {28, 92, 165}, {32, 160, 168}, {130, 205, 105}, {252, 236, 70}};
    double place = round(share * LEVELS) / LEVELS * 4;
    int stop = MIN((int)place, 3), parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] =
            (int)round(stops[stop][i] + (place - stop) * (stops[stop + 1][i] - stops[stop][i]));
    Colour colour;
    g_snprintf(colour.text, sizeof colour.text, "#%02x%02x%02x", parts[0], parts[1], parts[2]);
    return colour;
}

static Colour fill_of(const Drawer *drawer, double value)
{
    return isnan(value)   ? (Colour){"none"}
           : isinf(value) ? (Colour){"#b8bec6"}
                          : colour_of(heat_share(&drawer->scale, value));
}

static void put_text(GString *out, double x, double y, double size, const char *anchor,
                     const char *ink, const char *text)
{
    g_string_append_printf(
        out, "<text x=\"%s\" y=\"%s\" font-size=\"%s\" text-anchor=\"%s\" fill=\"%s\">", AT(x),
        AT(y + 0.35 * size), AT(size), anchor, ink);
    svg_append_text(out, text);
    g_string_append(out, "</text>\n");
}

/* As large as fits the width, up to `size`. */
static void put_fitted(GString *out, double x, double y, double size, double width,
                       const char *anchor, const char *ink, const char *text)
{
    put_text(out, x, y, MIN(size, width / MAX(figure_text_width(text, 1), 1)), anchor, ink, text);
}

static void put_box(GString *out, double x, double y, double width, double height, const char *fill)
{
    g_string_append_printf(out,
                           "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\" "
                           "shape-rendering=\"crispEdges\"/>\n",
                           AT(x), AT(y), AT(width), AT(height), fill);
}

static void put_legend(const Drawer *drawer, const Raster *raster, double x, double height)
{
    for (int level = 0; level <= LEVELS && drawer->scale.high > drawer->scale.low; level++) {
        double share = (double)level / LEVELS, step = height / (LEVELS + 1),
               y = (LEVELS - level) * step;
        put_box(drawer->out, x, y, 16, step + 0.5, colour_of(share).text);
        if (level % (LEVELS / 4) == 0)
            put_text(drawer->out, x + 22, y + step / 2, FONT, "start", INK,
                     number_rounded(heat_value(&drawer->scale, share), 4).text);
    }
    for (int i = 0; i < raster->width * raster->height; i++)
        if (isinf(raster->pixels[i])) {
            put_box(drawer->out, x, height + 10, 16, 12, fill_of(drawer, raster->pixels[i]).text);
            put_text(drawer->out, x + 22, height + 16, FONT, "start", INK, "∞");
            return;
        }
}

/* Neighbours of one colour share a rectangle. */
static void put_pixels(const Drawer *drawer, const Raster *raster, double width, double height)
{
    double across = width / raster->width, down = height / raster->height;
    double gap = across > 24 ? 1 : -0.3;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0, end; x < raster->width; x = end) {
            const double *row = raster->pixels + y * raster->width;
            Colour fill = fill_of(drawer, row[x]);
            for (end = x + 1; gap < 0 && end < raster->width &&
                              g_str_equal(fill_of(drawer, row[end]).text, fill.text);)
                end++;
            if (!isnan(row[x]))
                put_box(drawer->out, LEFT + x * across, y * down, (end - x) * across - gap,
                        down - gap, fill.text);
        }
    put_legend(drawer, raster, LEFT + width + 24, CLAMP(height, 100, BARS_HEIGHT));
}

static void put_cell(const Drawer *drawer, int column, int row, double cell)
{
    const Shape *shape = drawer->shape;
    State state = shape_state_at(shape, column, row);
    int square = shape->kind == SHAPE_BOARD ? shape_square(shape, column, row) : -1;
    State end = square < 0 ? NO_STATE : shape->jumps[row * shape->columns + column];
    double x = LEFT + (column + 0.5) * cell, y = (row + 0.5) * cell, size = MIN(FONT + 1, cell / 3);
    double value =
        state != NO_STATE && drawer->figure->values ? drawer->figure->values[state] : (double)NAN;
    bool is_dark = state != NO_STATE && (isfinite(value) ? heat_share(&drawer->scale, value) < 0.55
                                                         : !drawer->figure->values);
    const char *ink = is_dark ? "white" : INK;
    if (state != NO_STATE || square >= 0)
        put_fitted(drawer->out, x, y - 0.6 * size, size, cell - 4, "middle", ink,
                   state != NO_STATE ? drawer->names[state] : number_whole((guint64)square).text);
    if (end != NO_STATE) {
        bool rises =
            shape_square(shape, shape->places[end].column, shape->places[end].row) > square;
        g_autofree char *text = g_strconcat(rises ? "↗" : "↘", drawer->names[end], NULL);
        put_fitted(drawer->out, x, y + 0.7 * size, size, cell - 4, "middle",
                   state != NO_STATE ? ink
                   : rises           ? "#1a7f37"
                                     : "#c62828",
                   text);
    } else if (!isnan(value)) {
        put_fitted(drawer->out, x, y + 0.7 * size, 0.85 * size, cell - 4, "middle", ink,
                   number_rounded(value, 3).text);
    }
}

static void put_corner(const Drawer *drawer, int column, int row, double x, double y)
{
    State state = shape_state_at(drawer->shape, column, row);
    if (state != NO_STATE)
        put_fitted(drawer->out, x, y, FONT, LEFT - 10, column ? "end" : "start", INK,
                   drawer->names[state]);
}

/* Each of these gives the height that it took. */

static double draw_grid(Drawer *drawer)
{
    const Shape *shape = drawer->shape;
    double cell = MIN(SIDE / MAX(shape->columns, shape->rows), MAX_CELL);
    double width = MAX(cell * shape->columns, 2 * MAX_CELL),
           height = MAX(cell * shape->rows, MAX_CELL / 2);
    bool labelled = cell >= 4 * MIN_FONT;
    width = labelled ? cell * shape->columns : width;
    g_autoptr(Raster) raster =
        raster_of_values(shape, drawer->figure->values, MIN(shape->columns, MAX_PIXELS),
                         MIN(shape->rows, MAX_PIXELS));
    drawer->scale = heat_scale(raster, drawer->figure->chances);
    put_pixels(drawer, raster, width, height);
    for (int i = 0; i < shape->columns * shape->rows && labelled; i++)
        put_cell(drawer, i % shape->columns, i / shape->columns, cell);
    for (int i = 0; i < 4 && !labelled; i++)
        put_corner(drawer, i % 2 * (shape->columns - 1), i / 2 * (shape->rows - 1),
                   LEFT + i % 2 * width, i / 2 ? height + FONT : -0.7 * FONT);
    return MAX(height, 100);
}

static double draw_matrix(Drawer *drawer)
{
    const Shape *shape = drawer->shape;
    g_autoptr(Raster) raster = raster_of_matrix(shape, shape->blocks);
    drawer->scale = heat_scale(raster, true);
    put_pixels(drawer, raster, SIDE, SIDE);
    for (int i = 0, count = MIN(shape->columns, 40); i < count; i++) {
        int row = part_of(i, count, shape->columns);
        put_fitted(drawer->out, LEFT - 6, (row + 0.5) * SIDE / shape->columns, FONT, LEFT - 10,
                   "end", INK, drawer->names[shape->states[row]]);
    }
    return SIDE;
}

static double draw_ring(Drawer *drawer)
{
    const Shape *shape = drawer->shape;
    int sectors = MIN(shape->columns, MAX_PIXELS),
        names = shape->columns <= 40 ? shape->columns : 20;
    double radius = 170, x = LEFT + SIDE / 2, y = radius + 60;
    g_autoptr(Raster) raster = raster_of_values(shape, drawer->figure->values, sectors, 1);
    drawer->scale = heat_scale(raster, drawer->figure->chances);
    for (int i = 0; i < sectors; i++) {
        double from = 2 * G_PI * (i - 0.5) / sectors,
               to = 2 * G_PI * (i + 0.5) / sectors + (sectors > 60 ? 0.004 : -0.008);
        g_string_append_printf(drawer->out,
                               "<path d=\"M%s %sA%s %s 0 0 1 %s %s\" fill=\"none\" stroke=\"%s\" "
                               "stroke-width=\"70\"/>\n",
                               AT(x + radius * sin(from)), AT(y - radius * cos(from)), AT(radius),
                               AT(radius), AT(x + radius * sin(to)), AT(y - radius * cos(to)),
                               fill_of(drawer, raster->pixels[i]).text);
    }
    for (int i = 0; i < names; i++) {
        int column = part_of(i, names, shape->columns);
        double angle = 2 * G_PI * column / shape->columns;
        put_fitted(drawer->out, x + (radius + 46) * sin(angle), y - (radius + 46) * cos(angle),
                   FONT, LEFT - 10,
                   sin(angle) > 0.2    ? "start"
                   : sin(angle) < -0.2 ? "end"
                                       : "middle",
                   INK, drawer->names[shape->states[column]]);
    }
    put_legend(drawer, raster, LEFT + SIDE + 24, BARS_HEIGHT);
    return 2 * y;
}

static void put_line_names(const Drawer *drawer)
{
    const Shape *shape = drawer->shape;
    double widest = 0;
    for (int i = 0; i <= MAX_PIXELS; i++)
        widest = MAX(
            widest,
            figure_text_width(
                drawer->names[shape->states[part_of(i, MAX_PIXELS, shape->columns - 1)]], FONT));
    widest = MIN(widest, 2 * LEFT) + FONT;
    int every = (int)MAX(plot_round_step(shape->columns, (int)(SIDE / widest)), 1);
    gint64 first = g_ascii_strtoll(drawer->names[shape->states[0]], NULL, 10) % every;
    for (int column = (int)((every - first) % every); column < shape->columns; column += every) {
        double x = LEFT + (column + 0.5) * SIDE / shape->columns;
        put_box(drawer->out, x - 0.5, BARS_HEIGHT, 1, 5, INK);
        put_fitted(drawer->out, x, BARS_HEIGHT + 15, FONT, widest, "middle", INK,
                   drawer->names[shape->states[column]]);
    }
}

static double draw_bars(Drawer *drawer)
{
    GString *out = drawer->out;
    int bars = MIN(drawer->shape->columns, MAX_PIXELS);
    g_autoptr(Raster) values = raster_of_values(drawer->shape, drawer->figure->values, bars, 1);
    g_autoptr(Raster) limit = raster_of_values(drawer->shape, drawer->figure->limit, bars, 1);
    double low = MIN(values->low, 0), high = MAX(MAX(values->high, limit->high), 0);
    high = high - low > 1e-290 ? high : 1;
    double step = plot_round_step(high - low, 5), first = floor(low / step),
           last = ceil(high / step);
    double unit = BARS_HEIGHT / ((last - first) * step), ground = last * step * unit,
           pitch = SIDE / bars;
    for (int tick = (int)first; tick <= (int)last; tick++) {
        put_box(out, LEFT, ground - tick * step * unit - 0.5, SIDE, 1, tick ? "#e1e4e8" : INK);
        put_text(out, LEFT - 8, ground - tick * step * unit, FONT, "end", INK,
                 number_rounded(tick * step, 4).text);
    }
    for (int bar = 0; bar < bars; bar++) {
        double height = values->pixels[bar] * unit, gap = pitch > 4 ? pitch / 8 : 0;
        if (isinf(values->pixels[bar]))
            put_box(out, LEFT + bar * pitch + gap, 0, pitch - 2 * gap, BARS_HEIGHT, "#b8bec6");
        else if (fabs(height) >= 0.01)
            put_box(out, LEFT + bar * pitch + gap, ground - MAX(height, 0), pitch - 2 * gap,
                    fabs(height), "#2f6fb7");
    }
    drawer->scale = (HeatScale){0};
    put_legend(drawer, values, LEFT + SIDE + 24, 0);
    if (drawer->figure->limit) {
        g_string_append(out, "<polyline fill=\"none\" stroke=\"#d9730d\" stroke-width=\"1.5\" "
                             "stroke-dasharray=\"5 3\" points=\"");
        for (int bar = 0; bar < bars; bar++)
            g_string_append_printf(out, "%s,%s ", AT(LEFT + (bar + 0.5) * pitch),
                                   AT(ground - limit->pixels[bar] * unit));
        g_string_append(out, "\"/>\n");
        put_text(out, LEFT + SIDE + 24, 40, FONT, "start", "#d9730d", "- - the limit");
    }
    put_line_names(drawer);
    return BARS_HEIGHT;
}

static double draw(Drawer *drawer)
{
    const Shape *shape = drawer->shape;
    if (shape->matrix && !drawer->figure->values)
        return draw_matrix(drawer);
    return shape->kind == SHAPE_RING ? draw_ring(drawer)
           : shape->rows == 1        ? draw_bars(drawer)
                                     : draw_grid(drawer);
}

void map_write_svg(const Shape *shape, const char *const *names, const char *title,
                   const MapFigure *figures, size_t count, GString *out)
{
    g_autoptr(GString) body = g_string_new(NULL);
    int top = title ? HEADING : 0;
    if (title)
        put_fitted(body, PAGE_WIDTH / 2.0, 24, 17, PAGE_WIDTH - 20, "middle", INK, title);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(body, "<g transform=\"translate(0 %d)\">\n", top += HEADING + 10);
        put_fitted(body, LEFT, -26, 14, SIDE, "start", INK, figures[i].caption);
        top += (int)draw(&(Drawer){body, shape, names, .figure = figures + i}) + HEADING;
        g_string_append(body, "</g>\n");
    }
    g_string_append_printf(out,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                           "viewBox=\"0 0 %d %d\" "
                           "font-family=\"Helvetica, Arial, sans-serif\" xml:space=\"preserve\">\n",
                           PAGE_WIDTH, top, PAGE_WIDTH, top);
    put_box(out, 0, 0, PAGE_WIDTH, top, "white");
    g_string_append_printf(out, "%s</svg>\n", body->str);
}

bool map_save(const Shape *shape, const char *const *names, const char *title,
              const MapFigure *figure, const char *path, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    map_write_svg(shape, names, title, figure, 1, out);
    return file_write(path, out->str, out->len, error);
}
