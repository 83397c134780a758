/* The list from which :new takes a family. */
#include "chain/make/family.h"
#include "tui/views/cursor.h"
#include "tui/widgets/scroll.h"

#define NAME_WIDTH 18

static bool compute(Answer *answer, Progress *progress G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    while (families[answer->rows].name)
        answer->rows++;
    return true;
}

static void row_name(const Answer *answer G_GNUC_UNUSED, size_t row, GString *out,
                     Style *style G_GNUC_UNUSED)
{
    g_string_append(out, families[row].name);
}

static void paint_settings(const Family *family, Area inside)
{
#define X(identifier, name, placeholder, help) {name "=" placeholder, help},
    static const char *const settings[][2] = {FAMILY_SETTINGS(X)};
#undef X
    int y = 0;
    for (FamilySetting setting = 0; setting < FAMILY_SETTING_COUNT; setting++)
        if (family->settings & 1u << setting || setting == SETTING_START) {
            area_text(inside, 0, y, STYLE_ACCENT, settings[setting][0]);
            area_text(inside, NAME_WIDTH - 2, y++, STYLE_PLAIN, settings[setting][1]);
        }
}

static void paint(View *view, Area area)
{
    paint_settings(&families[view->row], area_box(area_cut_bottom(&area, 6), "settings"));
    Area inside = area_box(area, "a new chain");
    size_t count = view->answer->rows;
    int rows = MIN((int)count, inside.height);
    view->first_row = scroll_follow(view->first_row, view->row, rows, count);
    view->geometry = (TableGeometry){.top = inside.top - view->area.top, .pitch = 1, .rows = rows};
    scroll_paint(area, view->first_row, rows, count);
    for (int y = 0; y < rows; y++) {
        const Family *family = &families[view->first_row + (size_t)y];
        area_text(inside, 2, y, STYLE_BOLD, family->name);
        area_text(inside, NAME_WIDTH, y, STYLE_PLAIN, family->summary);
        if (family == &families[view->row]) {
            area_put(inside, 0, y, STYLE_ACCENT, U'▸');
            area_restyle(area_part(inside, 1, y, inside.width, 1), STYLE_ACCENT | STYLE_REVERSE);
        }
    }
}

static void status(const View *view, GString *out)
{
    const Family *family = &families[view->row];
    g_string_append_printf(out, "Type :new %s %s, then any of the settings.", family->name,
                           family->placeholder);
}

static bool choose(void *self, const char *argument G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    View *view = self;
    const Family *family = &families[view->row];
    g_autofree char *line =
        g_strjoin(" ", "new", family->name, family->example ? family->example : "", NULL);
    app_prompt(view->app, line);
    return true;
}

static const Command commands[] = {
    CURSOR_COMMANDS(SIDEWAYS_ARROWS),
    {"choose", NULL, "Enter", "choose", "type the selected family's command", choose, 0},
    {0},
};

const Analysis families_analysis = {
    VIEW_PANE("Families", commands),
    .needs = NEEDS_NOTHING,
    .compute = compute,
    .paint = paint,
    .status = status,
    .row_name = row_name,
};
