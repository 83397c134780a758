/* Beside the eigenvalues, the unit circle. */
#include "questions/chain/results.h"
#include "tui/views/cursor.h"
#include "tui/widgets/plot.h"

#include <math.h>

#define CIRCLE_SEGMENTS 120
#define LIST_MIN_WIDTH 42

/* A cell is about twice as tall as it is wide, and odd sides give the origin a cell of its own. */
static void paint_circle(View *view, Area *whole)
{
    const Spectrum *spectrum = view->answer->result;
    int room = MIN(2 * (whole->height - 2) + 3, whole->width - LIST_MIN_WIDTH);
    Area inside = area_box(area_cut_right(whole, room), "unit circle");
    int height = (MIN(inside.height, (inside.width + 1) / 2) - 1) | 1, width = 2 * height - 1;
    Area area =
        area_part(inside, (inside.width - width) / 2, (inside.height - height) / 2, width, height);
    Plot plot = {.area = area, .x_min = -1, .x_max = 1, .y_min = -1, .y_max = 1};
    area_fill(area_part(area, 0, height / 2, width, 1), STYLE_FAINT, U'─');
    area_fill(area_part(area, width / 2, 0, 1, height), STYLE_FAINT, U'│');
    area_put(area, width / 2, height / 2, STYLE_FAINT, U'┼');
    for (int i = 0; i < CIRCLE_SEGMENTS; i++) {
        double from = 2 * G_PI * i / CIRCLE_SEGMENTS, to = 2 * G_PI * (i + 1) / CIRCLE_SEGMENTS;
        plot_line(&plot, STYLE_FAINT, cos(from), sin(from), cos(to), sin(to));
    }
    if (view->hidden)
        return;
    for (size_t row = 0; row < spectrum->count; row++) {
        const Eigenvalue *each = &spectrum->eigenvalues[row];
        plot_mark(&plot, style_series(1), CLAMP(each->real, -1, 1), CLAMP(each->imaginary, -1, 1),
                  U'●');
    }
    const Eigenvalue *selected = &spectrum->eigenvalues[view->row];
    plot_mark(&plot, STYLE_ACCENT | STYLE_BOLD, CLAMP(selected->real, -1, 1),
              CLAMP(selected->imaginary, -1, 1), U'◆');
}

static const Command commands[] = {VIEW_COMMANDS(SIDEWAYS_ARROWS), {0}};

const Look spectrum_look = {VIEW_PANE("Eigenvalues", commands), "spectrum",
                            .picture = paint_circle};
