/* The strokes from which the SVG of a map is made. */
#pragma once

#include "format/picture/map_svg.h"
#include "layout/raster.h"

#include <math.h>

#define PEN_FONT 12.0
#define PEN_INK "#1c2128"

typedef struct {
    GString *out;
    const Shape *shape;
    const char *const *names;
    const MapFigure *figure;
    HeatScale scale;
} MapPen;

/* Whatever the locale. */
#define PEN_AT(value) number_shortest(round((value)*100) / 100).text

typedef struct {
    char text[8];
} SvgColour;

/* By the pen's scale; grey for what is infinite, and none for NAN. */
SvgColour pen_fill(const MapPen *pen, double value);

/* y is the middle of the letters, and `anchor` is start, middle or end. */
void pen_text(GString *out, double x, double y, double size, const char *anchor, const char *ink,
              const char *text);

/* The same, but smaller if it would not fit the width. */
void pen_fitted(GString *out, double x, double y, double size, double width, const char *anchor,
                const char *ink, const char *text);

void pen_box(GString *out, double x, double y, double width, double height, const char *fill);

/* The pen's scale from the top down, and grey if the raster has any. */
void pen_legend(const MapPen *pen, const Raster *raster, double x, double height);
