/* A chain as a picture. Names are whole, and stay text whatever characters they hold. */
#pragma once

#include "chain/draft.h"

/* For SVG and TikZ, which are laid out here. Graphviz lays out DOT, so that has no limit. */
#define PICTURE_MAX_STATES 1000
#define PICTURE_MAX_EDGES 20000

/* Each appends a whole file to `out`, or fails past a limit and appends nothing. */
bool picture_write_dot(const Draft *draft, GString *out, GError **error);
bool picture_write_svg(const Draft *draft, GString *out, GError **error);
bool picture_write_tikz(const Draft *draft, GString *out, GError **error);
