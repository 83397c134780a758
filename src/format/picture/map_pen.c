#include "format/picture/map_pen.h"

#include "format/picture/svg.h"
#include "layout/figure.h"

#define LEVELS 64

/* Dark blue to yellow, growing steadily lighter so that it also reads in grey. */
static SvgColour colour_of(double share)
{
    static const double stops[][3] = {
        {22, 30, 98}, {28, 92, 165}, {32, 160, 168}, {130, 205, 105}, {252, 236, 70}};
    double place = round(share * LEVELS) / LEVELS * 4;
    int stop = MIN((int)place, 3), parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] =
            (int)round(stops[stop][i] + (place - stop) * (stops[stop + 1][i] - stops[stop][i]));
    SvgColour colour;
    g_snprintf(colour.text, sizeof colour.text, "#%02x%02x%02x", parts[0], parts[1], parts[2]);
    return colour;
}

SvgColour pen_fill(const MapPen *pen, double value)
{
    return isnan(value)   ? (SvgColour){"none"}
           : isinf(value) ? (SvgColour){"#b8bec6"}
                          : colour_of(heat_share(&pen->scale, value));
}

void pen_text(GString *out, double x, double y, double size, const char *anchor, const char *ink,
              const char *text)
{
    g_string_append_printf(
        out, "<text x=\"%s\" y=\"%s\" font-size=\"%s\" text-anchor=\"%s\" fill=\"%s\">", PEN_AT(x),
        PEN_AT(y + 0.35 * size), PEN_AT(size), anchor, ink);
    svg_append_text(out, text);
    g_string_append(out, "</text>\n");
}

void pen_fitted(GString *out, double x, double y, double size, double width, const char *anchor,
                const char *ink, const char *text)
{
    pen_text(out, x, y, MIN(size, width / MAX(figure_text_width(text, 1), 1)), anchor, ink, text);
}

void pen_box(GString *out, double x, double y, double width, double height, const char *fill)
{
    g_string_append_printf(out,
                           "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\" "
                           "shape-rendering=\"crispEdges\"/>\n",
                           PEN_AT(x), PEN_AT(y), PEN_AT(width), PEN_AT(height), fill);
}

void pen_legend(const MapPen *pen, const Raster *raster, double x, double height)
{
    for (int level = 0; level <= LEVELS && pen->scale.high > pen->scale.low; level++) {
        double share = (double)level / LEVELS, step = height / (LEVELS + 1),
               y = (LEVELS - level) * step;
        pen_box(pen->out, x, y, 16, step + 0.5, colour_of(share).text);
        if (level % (LEVELS / 4) == 0)
            pen_text(pen->out, x + 22, y + step / 2, PEN_FONT, "start", PEN_INK,
                     number_rounded(heat_value(&pen->scale, share), 4).text);
    }
    for (int i = 0; i < raster->width * raster->height; i++)
        if (isinf(raster->pixels[i])) {
            pen_box(pen->out, x, height + 10, 16, 12, pen_fill(pen, raster->pixels[i]).text);
            pen_text(pen->out, x + 22, height + 16, PEN_FONT, "start", PEN_INK, "∞");
            return;
        }
}
