#include "layout/raster.h"

#include <float.h>
#include <math.h>

/* Numbers that agree so closely differ by rounding alone. */
#define FLAT 1e-9

/* The scale reaches so many times the mean, so that an even spread is calm, not a glare. */
#define HEADROOM 2.5
#define CROWDED 0.75 /* of an even scale; a mean above it leaves most values one colour */
#define MAX_POWER 8

typedef struct {
    int first, end;
} CellRun;

/* The cells under a pixel. Pixels are numbered so that part_of() finds a cell's own. */
static CellRun stretch_of(int pixel, int pixels, int cells)
{
    if (pixels >= cells)
        return (CellRun){part_of(pixel, pixels, cells), part_of(pixel, pixels, cells) + 1};
    return (CellRun){(int)(((gint64)pixel * cells + pixels - 1) / pixels),
                     (int)(((gint64)(pixel + 1) * cells + pixels - 1) / pixels)};
}

/* A walk of period 2 fills every other cell in turn, so a mean over an odd number would flicker. */
static CellRun even_stretch_of(int pixel, int pixels, int cells)
{
    CellRun stretch = stretch_of(pixel, pixels, cells);
    if (pixels < cells && (stretch.end - stretch.first) % 2) {
        if (stretch.end < cells)
            stretch.end++;
        else if (stretch.first > 0)
            stretch.first--;
    }
    return stretch;
}

static double mean_of(const Shape *shape, const double *values, CellRun across, CellRun down)
{
    double sum = 0, other = NAN;
    int count = 0;
    for (int row = down.first; row < down.end; row++) {
        const State *states = shape->states + (size_t)row * (size_t)shape->columns;
        for (int column = across.first; column < across.end; column++) {
            if (states[column] == NO_STATE)
                continue;
            double value = values ? values[states[column]] : 0;
            if (isfinite(value))
                sum += value, count++;
            else
                other = value;
        }
    }
    return count ? sum / count : other;
}

static double peak_of(const Shape *shape, const double *values, CellRun across)
{
    double peak = values ? values[shape->states[across.first]] : 0, size = -1;
    for (int column = across.first; column < across.end && values; column++) {
        double value = values[shape->states[column]];
        if (G_UNLIKELY(fabs(value) > size) && isfinite(value))
            size = fabs(peak = value);
    }
    return peak;
}

static Raster *raster_new(int width, int height)
{
    Raster *raster = g_new(Raster, 1);
    *raster = (Raster){width, height, .pixels = g_new0(double, (size_t)(width * height))};
    return raster;
}

static Raster *measured(Raster *raster)
{
    int count = 0;
    for (int i = 0; i < raster->width * raster->height; i++) {
        double value = raster->pixels[i];
        if (!isfinite(value))
            continue;
        raster->low = count ? MIN(raster->low, value) : value;
        raster->high = count ? MAX(raster->high, value) : value;
        raster->mean += (value - raster->mean) / ++count;
    }
    return raster;
}

Raster *raster_of_values(const Shape *shape, const double *values, int width, int height)
{
    Raster *raster = raster_new(width, height);
    for (int y = 0; y < height; y++) {
        CellRun down = even_stretch_of(y, height, shape->rows);
        for (int x = 0; x < width; x++) {
            CellRun across = (height < shape->rows || shape->rows == 1
                                  ? stretch_of
                                  : even_stretch_of)(x, width, shape->columns);
            raster->pixels[y * width + x] = shape->rows == 1 ? peak_of(shape, values, across)
                                                             : mean_of(shape, values, across, down);
        }
    }
    return measured(raster);
}

int bar_count(int columns, int room)
{
    /* With an odd number, no state falls on the border between two. */
    return columns <= room ? columns : room - 1 + room % 2;
}

int bar_of_column(int column, int columns, int bars)
{
    if (bars == columns || column == 0)
        return column;
    return column == columns - 1 ? bars - 1
                                 : 1 + part_of(2 * column - 1, 2 * (columns - 2), bars - 2);
}

int bar_first_column(int bar, int columns, int bars)
{
    if (bars == columns || bar == 0)
        return bar;
    gint64 inner = bars - 2;
    return bar == bars
               ? columns
               : 1 + (int)((2 * (gint64)(columns - 2) * (bar - 1) + inner - 1) / (2 * inner));
}

Raster *raster_of_bars(const Shape *shape, const double *values, int bars)
{
    Raster *raster = raster_new(bars, 1);
    for (int bar = 0; bar < bars; bar++)
        raster->pixels[bar] = peak_of(shape, values,
                                      (CellRun){bar_first_column(bar, shape->columns, bars),
                                                bar_first_column(bar + 1, shape->columns, bars)});
    return measured(raster);
}

Raster *raster_of_matrix(const Shape *shape, int side)
{
    Raster *raster = raster_new(side, side);
    for (int i = 0; i < side * side; i++) {
        CellRun down = stretch_of(i / side, side, shape->blocks);
        CellRun across = stretch_of(i % side, side, shape->blocks);
        for (int row = down.first; row < down.end; row++)
            for (int column = across.first; column < across.end; column++)
                raster->pixels[i] =
                    MAX(raster->pixels[i], shape->matrix[row * shape->blocks + column]);
    }
    return measured(raster);
}

void raster_free(Raster *raster)
{
    g_free(raster->pixels);
    g_free(raster);
}

static bool is_plateau(const Raster *raster)
{
    int balance = 0;
    for (int i = 0; i < raster->width * raster->height; i++)
        if (isfinite(raster->pixels[i]))
            balance += raster->high - raster->pixels[i] <= FLAT * fabs(raster->high) ? 1 : -1;
    return balance > 0;
}

HeatScale heat_scale(const Raster *raster, bool chances)
{
    bool flat = raster->high - raster->low <= FLAT * fabs(raster->high);
    double high = MAX(raster->high, MIN(HEADROOM * raster->mean, chances ? 1 : DBL_MAX));
    if (chances || flat)
        return (HeatScale){MIN(raster->low, 0), MAX(high, 0), chances ? 0.5 : 1};
    double span = raster->high - raster->low, usual = (raster->mean - raster->low) / span;
    if (!(usual > CROWDED))
        return (HeatScale){raster->low, raster->high, 1};
    if (is_plateau(raster)) /* No power would keep it from being a glare. */
        return (HeatScale){raster->low, raster->low + 1.5 * span, 1};
    /* This gives the mean the middle colour. */
    return (HeatScale){raster->low, raster->high, CLAMP(log(0.5) / log(usual), 1, MAX_POWER)};
}

bool heat_has_thin_edge(const double *values, size_t count)
{
    double sum = 0, least = DBL_MAX, most = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i])) {
            sum += values[i];
            least = MIN(least, values[i]);
            most = MAX(most, values[i]);
        }
    bool is_peaked = sum < most * (double)count / 8;
    return (is_peaked || fabs(sum - 1) < 1e-6) && least >= 0 && least < most / 5;
}

double heat_share(const HeatScale *scale, double value)
{
    if (!(value > scale->low))
        return 0;
    double share = value >= scale->high ? 1 : (value - scale->low) / (scale->high - scale->low);
    return pow(share, scale->power);
}

double heat_value(const HeatScale *scale, double share)
{
    return scale->low + (scale->high - scale->low) * pow(share, 1 / scale->power);
}
