/* What the three panels have in common. */
#include "tui/panes/graph/graph.h"

#include "base/display.h"

Area panel_open(GraphPane *pane, Panel panel, Area area, const char *title)
{
    pane->panels[panel] = area;
    Area inside = area_box(area, title);
    if (pane->focus == panel)
        area_printf(area_part(area, 0, 0, area.width - 1, 1), 2, 0, STYLE_ACCENT | STYLE_BOLD,
                    "[%s]", title);
    return inside;
}

void panel_footnote(Area area, const char *text)
{
    int x = MAX(area.width - display_width(text) - 4, 1);
    area_printf(area_part(area, 0, area.height - 1, area.width - 1, 1), x, 0, STYLE_FAINT, " %s ",
                text);
}

void panel_add_hotspot(GraphPane *pane, Panel panel, Area area, Cursor cursor)
{
    Hotspot hotspot = {area, panel, cursor};
    g_array_append_val(pane->hotspots, hotspot);
}

static const Classes *several_classes(const Document *document)
{
    const LongRun *run = document->long_run;
    return run && run->classes->count > 1 ? run->classes : NULL;
}

Style state_style(const Document *document, State state)
{
    const Classes *classes = several_classes(document);
    return classes ? style_class(classes->class_of[state]) : STYLE_PLAIN;
}

bool state_is_trapped(const Document *document, State state)
{
    const Classes *classes = several_classes(document);
    return classes && class_of_state(classes, state)->closed;
}
