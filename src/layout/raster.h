/* A number for each state of a shape, as a picture of a given size. */
#pragma once

#include "layout/shape.h"

typedef struct {
    int width, height;
    double *pixels;         /* row after row; NAN where there is no state or no number */
    double low, mean, high; /* of those that are finite; 0 if none is */
} Raster;

/* A pixel that covers several states has their mean on a grid or a board, and in one row the value
 * furthest from 0, so that no peak is lost. NULL `values` are all 0. The caller frees it. */
Raster *raster_of_values(const Shape *shape, const double *values, int width, int height);

/* The sketched matrix of a shape that has one, each pixel the greatest chance that it covers. */
Raster *raster_of_matrix(const Shape *shape, int side);

void raster_free(Raster *raster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Raster, raster_free)

/* How numbers become shares of a range of colours. */
typedef struct {
    double low, high;
    bool rooted; /* by the square root, which keeps the thin edge of a distribution in sight */
} HeatScale;

/* For `chances` from 0 and rooted; otherwise even, from the least to the greatest. */
HeatScale heat_scale(const Raster *raster, bool chances);

/* Whether the values are best shown as `chances`: a distribution far from even, or a lone peak. */
bool heat_has_thin_edge(const double *values, size_t count);

/* From 0 to 1, and back. */
double heat_share(const HeatScale *scale, double value);
double heat_value(const HeatScale *scale, double share);

/* Which of `parts` equal parts of `count` things holds the one at `index`; or the other way round,
 * the first thing of a part. */
static inline int part_of(int index, int count, int parts)
{
    return (int)((gint64)index * parts / count);
}
