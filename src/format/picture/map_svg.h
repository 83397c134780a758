/* Maps as SVG, each with its axes or its legend. Names stay text. */
#pragma once

#include "layout/shape.h"

typedef struct {
    const char *caption;
    const double
        *values;         /* for each state; NULL for the bare shape, or the matrix if it has none */
    bool chances;        /* they are a distribution */
    const double *limit; /* or NULL: a dashed curve over a line's bars */
} MapFigure;

/* Appends a whole file with the figures one below another. `title` may be NULL. */
void map_write_svg(const Shape *shape, const char *const *names, const char *title,
                   const MapFigure *figures, size_t count, GString *out);

/* One figure, written atomically. */
bool map_save(const Shape *shape, const char *const *names, const char *title,
              const MapFigure *figure, const char *path, GError **error);
