/* The selected column on the chain's map, beside any table whose rows are states. */
#pragma once

#include "tui/views/view.h"

/* Cuts its room off *area, if there is a map to show. */
void view_paint_map(View *view, Area *area);

/* The row of the state under the mouse, or the present one. */
size_t view_map_row_at(const View *view, Mouse mouse);

/* Writes the map as SVG. */
bool view_save_map(View *view, const char *path, GError **error);

/* NULL unless the table in sight has a row for each state. */
const Plate *view_plate(const View *view);
