/* A grid or a board in half blocks, and the matrix of a chain without a shape. */
#include "tui/widgets/map/kinds.h"

#include "base/display.h"

#include <math.h>

#define MIN_SIDE 12 /* to which a thin grid is stretched */
#define NAME_WIDTH 10

typedef struct {
    Area picture, legend;
    int width, height; /* in pixels */
} PixelFrame;

static PixelFrame frame_of(Area area, int columns, int rows)
{
    double zoom = map_zoom(area, columns, rows);
    PixelFrame frame = {.width = (int)(columns * zoom + 1e-6), .height = (int)(rows * zoom + 1e-6)};
    if (frame.width < MIN_SIDE && rows > 2 * columns)
        frame.width = columns > MIN_SIDE ? MIN_SIDE : MIN_SIDE / columns * columns;
    int thin = MIN(MIN_SIDE, 2 * (area.height - 1));
    if (frame.height < thin && columns > 2 * rows)
        frame.height = rows > thin ? thin : thin / rows * rows;
    frame.picture = map_centre(area, frame.width, (frame.height + 1) / 2, &frame.legend);
    return frame;
}

/* The pixel in the middle of a cell. */
static int pixel_of(int cell, int cells, int pixels)
{
    return pixels < cells ? part_of(cell, cells, pixels) : part_of(2 * cell + 1, 2 * cells, pixels);
}

static void mark_state(const PixelFrame *frame, const Shape *shape, State state, gunichar mark)
{
    if (state >= shape->size)
        return;
    Position at = shape->places[state];
    map_paint_mark(frame->picture, pixel_of(at.column, shape->columns, frame->width),
                   pixel_of(at.row, shape->rows, frame->height) / 2, mark);
}

static void paint_crowd(const PixelFrame *frame, const Shape *shape, const double *crowd)
{
    int width = frame->width, cells = width * ((frame->height + 1) / 2);
    g_autofree double *shares = g_new0(double, (size_t)cells);
    double greatest = 0;
    for (State s = 0; s < shape->size; s++) {
        if (!(crowd[s] > 0))
            continue;
        double *share = shares +
                        pixel_of(shape->places[s].row, shape->rows, frame->height) / 2 * width +
                        pixel_of(shape->places[s].column, shape->columns, width);
        *share += crowd[s];
        greatest = MAX(greatest, *share);
    }
    for (int i = 0; i < cells; i++)
        map_paint_crowd(frame->picture, i % width, i / width, shares[i], greatest);
}

static void paint_grid(Area area, const Shape *shape, const MapLayers *layers)
{
    PixelFrame frame = frame_of(area, shape->columns, shape->rows);
    g_autoptr(Raster) raster = raster_of_values(shape, layers->values, frame.width, frame.height);
    HeatScale scale = heat_scale(raster, layers->chances);
    map_paint_pixels(frame.picture, raster, &scale);
    map_paint_legend(frame.legend, &scale);
    if (layers->crowd)
        paint_crowd(&frame, shape, layers->crowd);
    mark_state(&frame, shape, layers->selected, CURSOR_MARK);
    mark_state(&frame, shape, layers->walker, WALKER_MARK);
}

/* The cell in the middle of those under `count` pixels from `pixel`, or -1. */
static int cell_under(int pixel, int count, int pixels, int cells)
{
    if (pixel < 0 || pixel >= pixels)
        return -1;
    return part_of(2 * pixel + MIN(count, pixels - pixel), 2 * pixels, cells);
}

static State grid_state_at(Area area, const Shape *shape, int x, int y)
{
    PixelFrame frame = frame_of(area, shape->columns, shape->rows);
    x -= frame.picture.left - area.left;
    y -= frame.picture.top - area.top;
    return shape_state_at(shape, cell_under(x, 1, frame.width, shape->columns),
                          cell_under(2 * y, 2, frame.height, shape->rows));
}

const MapKind pixels_map = {paint_grid, grid_state_at};

/* The rows' names stand to the left, and the columns' above. */
static PixelFrame matrix_frame(Area area, const Shape *shape)
{
    area_cut_left(&area, MIN(NAME_WIDTH, area.width / 5));
    area_cut_top(&area, area.height > 3);
    return frame_of(area, shape->blocks, shape->blocks);
}

static void name_row(Area area, const PixelFrame *frame, const Shape *shape, const char *name,
                     State state, Style style)
{
    int end = frame->picture.left - area.left - 1;
    int y = frame->picture.top - area.top +
            pixel_of(shape->places[state].column, shape->columns, frame->height) / 2;
    area_fill(area_part(area, 0, y, end, 1), STYLE_PLAIN, ' ');
    area_text_right(area, 0, y, end, style, name);
    if (style != STYLE_FAINT)
        area_put(area, end, y, style, style == STYLE_BAD ? WALKER_MARK : U'▸');
}

/* As many as have room, each over the middle of its column. */
static void name_columns(Area area, const PixelFrame *frame, const Shape *shape,
                         const MapLayers *layers)
{
    int left = frame->picture.left - area.left, y = frame->picture.top - area.top - 1;
    int room = MAX(frame->width / shape->columns - 1, NAME_WIDTH / 2);
    for (int x = 0, vacant = -1; x < frame->width; x++) {
        int column = cell_under(x, 1, frame->width, shape->columns);
        State state = shape_state_at(shape, column, 0);
        if (state == NO_STATE || pixel_of(column, shape->columns, frame->width) != x)
            continue;
        int width = MIN(display_width(layers->names[state]), room), start = x - width / 2;
        if (start < vacant || start + width > frame->width + 1)
            continue;
        area_text_left(area, left + start, y, width, STYLE_FAINT, layers->names[state]);
        vacant = start + width + 1;
    }
}

static State matrix_state_at(Area area, const Shape *shape, G_GNUC_UNUSED int x, int y)
{
    PixelFrame frame = matrix_frame(area, shape);
    y -= frame.picture.top - area.top;
    return shape_state_at(shape, cell_under(2 * y, 2, frame.height, shape->columns), 0);
}

static void paint_matrix(Area area, const Shape *shape, const MapLayers *layers)
{
    PixelFrame frame = matrix_frame(area, shape);
    g_autoptr(Raster) raster = raster_of_matrix(shape, frame.width);
    HeatScale scale = heat_scale(raster, true);
    for (int i = 0; i < raster->width * raster->height; i++) /* No edge may vanish. */
        if (raster->pixels[i] > 0)
            raster->pixels[i] = MAX(raster->pixels[i], heat_value(&scale, 2.0 / HEAT_LEVELS));
    map_paint_pixels(frame.picture, raster, &scale);
    map_paint_legend(frame.legend, &scale);
    name_columns(area, &frame, shape, layers);
    for (int y = 0; y < area.height; y++) {
        State state = matrix_state_at(area, shape, 0, y);
        if (state != NO_STATE)
            name_row(area, &frame, shape, layers->names[state], state, STYLE_FAINT);
    }
    if (layers->selected < shape->size)
        name_row(area, &frame, shape, layers->names[layers->selected], layers->selected,
                 STYLE_ACCENT | STYLE_BOLD);
    if (layers->walker < shape->size)
        name_row(area, &frame, shape, layers->names[layers->walker], layers->walker, STYLE_BAD);
}

const MapKind matrix_map = {paint_matrix, matrix_state_at};
