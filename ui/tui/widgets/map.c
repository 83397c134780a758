#include "tui/widgets/map/kinds.h"

#define RING_MIN_HEIGHT 9
#define RING_MIN_WIDTH 36
#define BARS_HEIGHT 16
#define RING_HEIGHT 25
#define CELL_HEIGHT 3
#define SQUARE_WIDTH 6 /* for "28↗84 " */
#define FRAME_WIDTH 4
#define LONG_STEPS 20

static const MapKind *kind_for(Area area, const Shape *shape)
{
    if (!shape->size || area.width < LEGEND_WIDTH || area.height < 3)
        return NULL;
    if (shape->kind == SHAPE_NONE)
        return shape->matrix ? &matrix_map : NULL;
    if (shape->kind == SHAPE_RING && area.height >= RING_MIN_HEIGHT && area.width >= RING_MIN_WIDTH)
        return &ring_map;
    if (shape->rows == 1)
        return &bars_map;
    return cells_map_fits(area, shape) ? &cells_map : &pixels_map;
}

void map_paint(Area area, const Shape *shape, const MapLayers *layers)
{
    const MapKind *kind = kind_for(area, shape);
    if (kind)
        kind->paint(area, shape, layers);
}

int map_wanted_height(const Shape *shape, int width)
{
    if (shape->kind == SHAPE_LINE || shape->kind == SHAPE_RING)
        return shape->kind == SHAPE_LINE ? BARS_HEIGHT : RING_HEIGHT;
    int rows = shape->kind == SHAPE_NONE ? shape->columns : shape->rows;
    return MIN(rows * CELL_HEIGHT + 1, MAX(width / 2, BARS_HEIGHT));
}

int map_height_across(const Shape *shape, Area area, int beside, int spare)
{
    int most = area.height - spare, labelled = shape->columns * SQUARE_WIDTH + FRAME_WIDTH;
    if (shape->kind == SHAPE_LINE ||
        (shape->kind == SHAPE_GRID && shape->columns > 3 * shape->rows))
        return MIN(area.height / 2 + 1, most);
    if (shape->kind == SHAPE_BOARD && labelled <= area.width && shape->rows + 2 <= most)
        return labelled <= beside
                   ? 0
                   : MIN(most, CLAMP((most - 3) / shape->rows, 1, 3) * shape->rows + 3);
    int tall = MIN(most, area.height * 3 / 4);
    return 2 * (tall - 2) > beside ? tall : 0;
}

State map_state_at(Area area, const Shape *shape, int x, int y)
{
    const MapKind *kind = kind_for(area, shape);
    bool inside = x >= 0 && y >= 0 && x < area.width && y < area.height;
    return kind && inside ? kind->state_at(area, shape, x, y) : NO_STATE;
}

static State move_along(const Shape *shape, int column, int right, int down)
{
    int stride = MAX(1, shape->columns / LONG_STEPS);
    column += shape->kind == SHAPE_NONE ? down + right * stride : right - down * stride;
    if (shape->kind == SHAPE_RING)
        column = (column + shape->columns) % shape->columns;
    return shape->states[CLAMP(column, 0, shape->columns - 1)];
}

State map_move(const Shape *shape, State from, int right, int down)
{
    if (from >= shape->size || (!right && !down))
        return from;
    Position at = shape->places[from];
    if (shape->rows == 1)
        return move_along(shape, at.column, right, down);
    /* Straight on if anything lies there, and otherwise as little aside as can be. */
    int ahead = right ? shape->columns : shape->rows, wide = right ? shape->rows : shape->columns;
    for (int turn = 0; turn < 2 * wide; turn++)
        for (int step = 1, aside = turn % 2 ? -(turn + 1) / 2 : turn / 2; step < ahead; step++) {
            int column = at.column + (right ? right * step : aside);
            int row = at.row + (right ? aside : down * step);
            if (column < 0 || row < 0 || column >= shape->columns || row >= shape->rows)
                break;
            if (shape_state_at(shape, column, row) != NO_STATE)
                return shape_state_at(shape, column, row);
        }
    return from;
}
