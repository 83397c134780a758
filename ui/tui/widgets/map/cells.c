/* A small grid or a board, each cell with its label. */
#include "tui/widgets/map/kinds.h"

#include "base/display.h"

#include <math.h>
#include <string.h>

#define GRID_MIN_WIDTH 7
#define MAX_WIDTH 14
#define MAX_HEIGHT 5

typedef struct {
    Area picture, legend;
    int width, height; /* of a cell, with the gap after it */
} Tiles;

static int digits_of(const Shape *shape)
{
    return (int)strlen(number_whole((guint64)shape->last_square).text);
}

static Tiles tiles_of(Area area, const Shape *shape)
{
    int wanted = shape->kind == SHAPE_BOARD ? 2 * digits_of(shape) + 2 : GRID_MIN_WIDTH + 2;
    int beside = (area.width - LEGEND_WIDTH) / shape->columns;
    Tiles tiles = {.width = beside >= wanted ? beside : area.width / shape->columns};
    tiles.height =
        MAX(area.height - (beside < wanted), MIN(area.height, shape->rows)) / shape->rows;
    tiles.width = MIN(tiles.width, MIN(MAX_WIDTH, MAX(wanted, 3 * tiles.height + 1)));
    tiles.height = MIN(tiles.height, MIN(MAX_HEIGHT, tiles.width / 2));
    tiles.picture =
        map_centre(area, tiles.width * shape->columns, tiles.height * shape->rows, &tiles.legend);
    if (!tiles.legend.height && shape->kind == SHAPE_BOARD &&
        shape_square(shape, 0, shape->rows - 1) == 0)
        tiles.legend =
            area_part(tiles.picture, tiles.width, tiles.picture.height - 1, tiles.picture.width, 1);
    return tiles;
}

bool cells_map_fits(Area area, const Shape *shape)
{
    Tiles tiles = tiles_of(area, shape);
    if (shape->kind == SHAPE_BOARD)
        return tiles.height >= 1 && tiles.width > digits_of(shape);
    return tiles.width >= GRID_MIN_WIDTH &&
           (tiles.height >= 2 || (tiles.height == 1 && shape->rows <= 8));
}

static Area cell_area(const Tiles *tiles, int column, int row)
{
    return area_part(tiles->picture, column * tiles->width, row * tiles->height,
                     tiles->width - (tiles->width > 4), tiles->height);
}

static int label_row(Area cell)
{
    return MAX(cell.height - 2, 0) / 2;
}

/* "28↗84", or as much of it as fits. */
static void paint_jump(Area cell, const Shape *shape, int square, State end)
{
    Position to = shape->places[end];
    int target = shape_square(shape, to.column, to.row), y = label_row(cell);
    Style style = target > square ? STYLE_GOOD : STYLE_BAD;
    NumberText from = number_whole((guint64)square), onto = number_whole((guint64)target);
    int x = area_text(cell, 0, y, style, from.text), whole = x + 1 + (int)strlen(onto.text);
    area_put(cell, x, y, style, target > square ? U'↗' : U'↘');
    if (whole <= cell.width)
        area_text(cell, x + 1, y, style | STYLE_BOLD, onto.text);
    else if (y + 1 < cell.height)
        area_text_right(cell, 0, y + 1, cell.width, style | STYLE_BOLD, onto.text);
}

static void paint_value(Area cell, int y, Style style, double value)
{
    for (int digits = 3; digits > 0 && !isnan(value); digits--) {
        NumberText number = number_rounded(value, digits);
        if (display_width(number.text) <= cell.width) {
            area_text_centre(cell, 0, y, cell.width, style, number.text);
            return;
        }
    }
}

static void paint_state(Area cell, const Shape *shape, const MapLayers *layers,
                        const HeatScale *scale, State state)
{
    double value = layers->values ? layers->values[state] : 0;
    int level = map_level(scale, value);
    Style paper =
        level == HEAT_NONE || isinf(value) ? STYLE_FAINT : (Style)(STYLE_FIRST_HEAT + level);
    for (int y = 0; y < cell.height && paper != STYLE_FAINT; y++) {
        bool is_gap = cell.height > 2 && y == cell.height - 1;
        area_fill(area_part(cell, 0, y, cell.width, 1),
                  style_halves(level, is_gap ? HEAT_NONE : level), U'▀');
    }
    Style ink = state == layers->selected ? STYLE_WARNING | STYLE_REVERSE | STYLE_BOLD : paper;
    int y = label_row(cell);
    if (state == layers->selected)
        area_fill(area_part(cell, 0, y, cell.width, 1), ink, ' ');
    if (shape->kind == SHAPE_BOARD) {
        Position at = shape->places[state];
        area_text(cell, 0, y, ink,
                  number_whole((guint64)shape_square(shape, at.column, at.row)).text);
    } else {
        area_text_centre(cell, 0, y, cell.width, ink, layers->names[state]);
    }
    if (cell.height > 1 && layers->values && value != 0)
        paint_value(cell, y + 1, paper, value);
    if (state == layers->walker)
        map_paint_mark(cell, cell.width - 1, y, WALKER_MARK);
}

/* More dots for more walkers, from the right of the cell's first row. */
static void paint_crowd(const Tiles *tiles, const Shape *shape, const MapLayers *layers)
{
    double greatest = 0;
    for (State s = 0; s < shape->size; s++)
        greatest = MAX(greatest, layers->crowd[s]);
    for (State s = 0; s < shape->size; s++) {
        Area cell = cell_area(tiles, shape->places[s].column, shape->places[s].row);
        int dots = greatest > 0 ? (int)ceil(3 * layers->crowd[s] / greatest) : 0;
        for (int x = cell.width - 1; x >= MAX(0, cell.width - dots); x--)
            if (area_tile(cell, x, 0)->text[0] == U'▀')
                map_paint_crowd(cell, x, 0, 1, 1);
    }
}

static void paint(Area area, const Shape *shape, const MapLayers *layers)
{
    Tiles tiles = tiles_of(area, shape);
    g_autoptr(Raster) raster = raster_of_values(shape, layers->values, shape->columns, shape->rows);
    HeatScale scale = heat_scale(raster, layers->chances);
    for (int i = 0; i < shape->columns * shape->rows; i++) {
        int column = i % shape->columns, row = i / shape->columns;
        int square = shape->kind == SHAPE_BOARD ? shape_square(shape, column, row) : -1;
        Area cell = cell_area(&tiles, column, row);
        State state = shape->states[i];
        bool is_marked =
            state != NO_STATE && (state == layers->selected || state == layers->walker);
        if (square >= 0 && shape->jumps[i] != NO_STATE && !is_marked)
            paint_jump(cell, shape, square, shape->jumps[i]);
        else if (state != NO_STATE)
            paint_state(cell, shape, layers, &scale, state);
        else if (square >= 0)
            area_printf(cell, 0, label_row(cell), STYLE_WARNING, "%d?", square);
    }
    if (layers->crowd)
        paint_crowd(&tiles, shape, layers);
    map_paint_legend(tiles.legend, &scale);
}

static State state_at(Area area, const Shape *shape, int x, int y)
{
    Tiles tiles = tiles_of(area, shape);
    x -= tiles.picture.left - area.left;
    y -= tiles.picture.top - area.top;
    return x < 0 || y < 0 ? NO_STATE : shape_state_at(shape, x / tiles.width, y / tiles.height);
}

const MapKind cells_map = {paint, state_at};
