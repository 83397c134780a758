/* A number for each state, painted on the chain's shape: bars for a line, a ring, labelled cells or
 * half blocks for a grid or a board, and for a chain without a shape its matrix. */
#pragma once

#include "layout/shape.h"
#include "tui/canvas.h"

#define MAP_FEW_STATES 12 /* which a row or a box for each shows better than a map */

/* Each array has an entry for each state. All but the names may be NULL. */
typedef struct {
    const char *const *names;
    const double *values;
    bool chances;           /* they are a distribution, so the scale begins at 0 */
    const double *limit;    /* dots above a line's bars */
    const double *crowd;    /* the share of the walkers in each state */
    double top;             /* a line's axis reaches at least this, to keep it still in play */
    State selected, walker; /* NO_STATE for none */
} MapLayers;

/* Fills the area, with its own axes or legend. It reads each number about once. */
void map_paint(Area area, const Shape *shape, const MapLayers *layers);

/* The most rows that the map can put to use at this width. */
int map_wanted_height(const Shape *shape, int width);

/* The rows, with a frame, for a map that is better laid across the top of `area` than in a column
 * `beside` wide, with at least `spare` rows left below it. 0 if the column is better. */
int map_height_across(const Shape *shape, Area area, int beside, int spare);

/* These take the size of the area that was painted; its canvas is not touched. */

/* The state painted at x and y of the area, or NO_STATE. */
State map_state_at(Area area, const Shape *shape, int x, int y);

/* The next state in a direction, or `from` if there is none. In one row, up and down go a twentieth
 * of the way. */
State map_move(const Shape *shape, State from, int right, int down);
