/* A ring of states, clockwise from the top. */
#include "tui/widgets/map/kinds.h"

#include "base/display.h"

#include <math.h>

#define HOLE 0.62 /* of the radius */
#define NAME_WIDTH 9
#define MAX_RADIUS 36
#define MAX_NAMES 24

typedef struct {
    Area picture, legend; /* the picture has a margin for the names */
    int radius, sectors;
} Dial;

static Dial dial_of(Area area, const Shape *shape)
{
    int beside = MIN(area.height - 2, (area.width - LEGEND_WIDTH) / 2 - NAME_WIDTH);
    int above = MIN(area.height - 3, area.width / 2 - NAME_WIDTH);
    Dial dial = {.radius = MIN(MAX(beside, above), MAX_RADIUS)};
    dial.sectors = MIN(shape->columns, 4 * dial.radius);
    dial.picture = map_centre(area, 2 * (dial.radius + NAME_WIDTH), dial.radius + 2, &dial.legend);
    return dial;
}

/* The sector at a pixel of the ring's square, or -1 off the ring. */
static int sector_at(const Dial *dial, double x, double y)
{
    double right = x + 0.5 - dial->radius, up = dial->radius - y - 0.5;
    double distance = hypot(right, up) / dial->radius, turn = atan2(right, up) / (2 * G_PI) + 1;
    return distance < HOLE || distance > 1 ? -1 : (int)(turn * dial->sectors + 0.5) % dial->sectors;
}

/* The cell of the picture at a distance in pixels from the centre. */
static Position cell_of(const Dial *dial, int sector, double distance)
{
    double angle = 2 * G_PI * sector / dial->sectors;
    return (Position){(int)floor(NAME_WIDTH + dial->radius + distance * sin(angle) + 1e-6),
                      (int)floor(1 + (dial->radius - distance * cos(angle)) / 2)};
}

static int sector_of(const Dial *dial, const Shape *shape, State state)
{
    return part_of(shape->places[state].column, shape->columns, dial->sectors);
}

static void paint_name(const Dial *dial, int sector, const char *name)
{
    Position at = cell_of(dial, sector, dial->radius + 1.4);
    int width = MIN(display_width(name), NAME_WIDTH - 1);
    double side = sin(2 * G_PI * sector / dial->sectors);
    int left = at.column - (side > 0.2 ? 0 : side < -0.2 ? width - 1 : width / 2);
    for (int x = left; x < left + width; x++) {
        const Tile *tile = area_tile(dial->picture, x, at.row);
        if (!tile || tile->text[0] != ' ')
            return;
    }
    area_text_left(dial->picture, left, at.row, width, STYLE_FAINT, name);
}

static void paint_marks(const Dial *dial, const Shape *shape, const MapLayers *layers)
{
    double middle = dial->radius * (1 + HOLE) / 2;
    g_autoptr(Raster) crowd = raster_of_values(shape, layers->crowd, dial->sectors, 1);
    for (int sector = 0; sector < dial->sectors; sector++) {
        Position at = cell_of(dial, sector, middle);
        map_paint_crowd(dial->picture, at.column, at.row, crowd->pixels[sector], crowd->high);
    }
    const State marked[] = {layers->selected, layers->walker};
    for (size_t i = 0; i < G_N_ELEMENTS(marked); i++) {
        if (marked[i] >= shape->size)
            continue;
        Position at = cell_of(dial, sector_of(dial, shape, marked[i]), middle);
        map_paint_mark(dial->picture, at.column, at.row, i ? WALKER_MARK : CURSOR_MARK);
    }
}

static void paint(Area area, const Shape *shape, const MapLayers *layers)
{
    Dial dial = dial_of(area, shape);
    g_autoptr(Raster) values = raster_of_values(shape, layers->values, dial.sectors, 1);
    HeatScale scale = heat_scale(values, layers->chances);
    int side = 2 * dial.radius;
    g_autofree double *pixels = g_new(double, (size_t)(side * side));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int sector = sector_at(&dial, x, y);
            pixels[y * side + x] = sector < 0 ? (double)NAN : values->pixels[sector];
        }
    map_paint_pixels(area_part(dial.picture, NAME_WIDTH, 1, side, dial.radius),
                     &(Raster){side, side, .pixels = pixels}, &scale);
    map_paint_legend(dial.legend, &scale);
    int names = shape->columns <= MIN(MAX_NAMES, dial.radius * 3 / 2) ? shape->columns
                : dial.radius > 12                                    ? 8
                                                                      : 4;
    for (int i = 0; i < names; i++) {
        State state = shape->states[part_of(i, names, shape->columns)];
        paint_name(&dial, sector_of(&dial, shape, state), layers->names[state]);
    }
    paint_marks(&dial, shape, layers);
}

static State state_at(Area area, const Shape *shape, int x, int y)
{
    Dial dial = dial_of(area, shape);
    gint64 sector = sector_at(&dial, x - (dial.picture.left - area.left) - NAME_WIDTH,
                              2 * (y - (dial.picture.top - area.top) - 1) + 0.5);
    return sector < 0 ? NO_STATE
                      : shape->states[(sector * shape->columns + dial.sectors - 1) / dial.sectors];
}

const MapKind ring_map = {paint, state_at};
