/* The ways to paint a map, and what they share. */
#pragma once

#include "layout/raster.h"
#include "tui/widgets/map.h"

#define WALKER_MARK U'●'
#define CURSOR_MARK U'◆'
#define LEGEND_WIDTH 12

typedef struct {
    void (*paint)(Area area, const Shape *shape, const MapLayers *layers);
    State (*state_at)(Area area, const Shape *shape, int x, int y);
} MapKind;

extern const MapKind bars_map, ring_map, cells_map, pixels_map, matrix_map;

/* Whether each cell of a grid or a board has room for a label. */
bool cells_map_fits(Area area, const Shape *shape);

/* From 0 to HEAT_LEVELS - 1, or HEAT_NONE for NAN. */
int map_level(const HeatScale *scale, double value);

/* Two pixels to a cell, from the area's corner. */
void map_paint_pixels(Area area, const Raster *raster, const HeatScale *scale);

/* The colours and their numbers: upright in a tall area, along the row in one of a single row. */
void map_paint_legend(Area area, const HeatScale *scale);

/* A dot for the walkers in a cell, on the colour that is there. */
void map_paint_crowd(Area area, int x, int y, double share, double greatest);

/* The cursor or the walker, over whatever is in the cell. */
void map_paint_mark(Area area, int x, int y, gunichar mark);

/* Splits the area between a picture of this size and a legend, beside it if there is room and
 * otherwise on the last row. */
Area map_centre(Area area, int width, int height, Area *legend);

/* The pixels to a side of each of so many cells, whole unless that wastes much room. */
double map_zoom(Area area, int columns, int rows);
