/* A chain as a picture. Names are whole, and stay text whatever characters they hold. */
#pragma once

#include "chain/draft.h"

/* Each appends a file to `out`. SVG and TikZ fail past the limits of layout/figure.h, and then
 * append nothing; Graphviz lays out DOT, so that has none. */
bool picture_write_dot(const Draft *draft, GString *out, GError **error);
bool picture_write_svg(const Draft *draft, GString *out, GError **error);
bool picture_write_tikz(const Draft *draft, GString *out, GError **error);
