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
    return classes ? style_series(classes->class_of[state]) : STYLE_PLAIN;
}

bool state_is_trapped(const Document *document, State state)
{
    const Classes *classes = several_classes(document);
    return classes && class_of_state(classes, state)->closed;
}

NumberText row_fault(const Draft *draft, State from)
{
    NumberText fault = {""};
    double sum;
    RowVerdict verdict = draft_check_row(draft, from, &sum);
    if (verdict == ROW_VALID || verdict == ROW_ROUNDED ||
        (verdict == ROW_EMPTY && from == DRAFT_START))
        return fault;
    int digits = 3;
    while (digits < 12 && g_str_equal(number_rounded(sum, digits).text, "1"))
        digits++;
    bool below_zero = verdict == ROW_NEGATIVE && (sum <= 1 || draft_star(draft, from) == NO_STATE);
    g_snprintf(fault.text, sizeof fault.text, below_zero ? "p < 0" : "Σ %.20s",
               number_rounded(sum, digits).text);
    return fault;
}
