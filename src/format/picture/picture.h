/* A chain as a picture. Names are whole, and stay text whatever characters they hold. */
#pragma once

#include "chain/draft.h"

/* Each appends a file to `out`. SVG and TikZ fail past the limits of layout/figure.h, and then
 * append nothing; Graphviz lays out DOT, so that has none. */
bool picture_write_dot(const Draft *draft, GString *out, GError **error);
bool picture_write_svg(const Draft *draft, GString *out, GError **error);
bool picture_write_tikz(const Draft *draft, GString *out, GError **error);

#define PICTURE_MAX_BOXES 36

/* SVG: boxes for a chain that is small or has no shape, and otherwise its map. Past
 * PICTURE_MAX_BOXES states it may solve for the long run, which calls BLAS. */
bool picture_write_boxes_or_map(const Draft *draft, GString *out, GError **error);
