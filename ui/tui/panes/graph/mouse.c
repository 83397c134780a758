/* A click selects, a drag moves a box, and the wheel scrolls. */
#include "tui/panes/graph/cursor.h"
#include "tui/panes/graph/edits.h"

#include <math.h>

static bool covers(const GraphPane *pane, Area area, Mouse mouse)
{
    int x = pane->area.left + mouse.x - area.left, y = pane->area.top + mouse.y - area.top;
    return x >= 0 && x < area.width && y >= 0 && y < area.height;
}

static void focus_under(GraphPane *pane, Mouse mouse)
{
    for (Panel panel = 0; panel < PANEL_COUNT; panel++)
        if (covers(pane, pane->panels[panel], mouse))
            pane->focus = panel;
}

/* What was painted last lies on top. */
static void press(GraphPane *pane, Mouse mouse)
{
    for (guint i = pane->hotspots->len; i-- > 0;) {
        const Hotspot *hotspot = &g_array_index(pane->hotspots, Hotspot, i);
        if (covers(pane, hotspot->area, mouse)) {
            cursor_set(pane, hotspot->cursor);
            pane->pressed = (Spot){mouse.x, mouse.y};
            pane->dragging = hotspot->panel == PANEL_GRAPH;
            return;
        }
    }
    map_panel_click(pane, mouse);
}

static void drop(GraphPane *pane, Mouse mouse)
{
    const GraphLayout *layout = drawing_layout(&pane->drawing, pane->document);
    if (!layout || graph_showing(pane) != SHOW_WIRES)
        return;
    Spot step = {(int)lround((double)(mouse.x - pane->pressed.x) / layout->plan.pitch.x),
                 (int)lround((double)(mouse.y - pane->pressed.y) / layout->plan.pitch.y)};
    g_autoptr(GError) error = NULL;
    if ((step.x || step.y) && !graph_move_state(pane, step, &error))
        app_complain(pane->app, error);
}

void graph_mouse(void *self, Mouse mouse)
{
    GraphPane *pane = self;
    bool dragging = pane->dragging;
    pane->dragging = false;
    if (pane->question)
        return;
    if (mouse.action != MOUSE_RELEASE)
        focus_under(pane, mouse);
    if (mouse.action == MOUSE_PRESS)
        press(pane, mouse);
    else if (mouse.action != MOUSE_RELEASE)
        cursor_move(pane, (Spot){0, mouse.action == MOUSE_WHEEL_UP ? -1 : 1});
    else if (dragging)
        drop(pane, mouse);
}
