#include "tui/views/menu.h"

#include "base/argument.h"
#include "base/display.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/scroll.h"

struct Menu {
    App *app;
    const char *title, *opening, *typed_line;
    GArray *items;
    GStringChunk *texts;
    size_t selected, first;
    int name_width, details_height, top;
};

static const char *copy(Menu *menu, const char *text)
{
    return text ? g_string_chunk_insert(menu->texts, text) : NULL;
}

static const MenuItem *item_at(const Menu *menu, size_t index)
{
    return &g_array_index(menu->items, MenuItem, index);
}

Menu *menu_show(App *app, const char *title, const char *opening)
{
    Menu *menu = g_new(Menu, 1);
    *menu = (Menu){app, .items = g_array_new(FALSE, FALSE, sizeof(MenuItem)),
                   .texts = g_string_chunk_new(1024)};
    menu->title = copy(menu, title);
    menu->opening = copy(menu, opening);
    app_show_view(app, &menu_view, menu);
    return menu;
}

void menu_add(Menu *menu, MenuItem item)
{
    const char **texts[] = {&item.name, &item.about, &item.key, &item.details, &item.line};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = copy(menu, *texts[i]);
    g_array_append_val(menu->items, item);
    menu->name_width = MAX(menu->name_width, display_width(item.name));
    if (item.details)
        menu->details_height = MAX(menu->details_height, paragraph_height(76, item.details) + 2);
}

void menu_allow_typing(Menu *menu, const char *line)
{
    menu->typed_line = copy(menu, line);
}

static bool takes_key(void *self, Key key)
{
    const Menu *menu = self;
    return menu->typed_line && key_is_text(key) &&
           (g_unichar_islower(key) || key == '.' || key == '/' || key == '~') && key != 'q';
}

static void begin_typing(void *self, Key key)
{
    Menu *menu = self;
    g_autoptr(GString) line = g_string_append_unichar(g_string_new(menu->typed_line), key);
    app_prompt(menu->app, line->str);
}

static void destroy(void *self)
{
    Menu *menu = self;
    g_array_unref(menu->items);
    g_string_chunk_free(menu->texts);
    g_free(menu);
}

static void paint(void *self, Area area)
{
    Menu *menu = self;
    int top = area.top;
    const char *details = item_at(menu, menu->selected)->details;
    if (details)
        paragraph_paint(area_box(area_cut_bottom(&area, menu->details_height), "settings"), 0,
                        STYLE_PLAIN, details);
    Area inside = area_box(area, menu->title);
    if (menu->opening)
        area_cut_top(&inside, paragraph_paint(inside, 0, STYLE_WARNING, menu->opening) + 1);
    size_t count = menu->items->len;
    int rows = MIN((int)count, inside.height),
        left = 5 + MIN(menu->name_width, inside.width / 2) + 2;
    menu->top = inside.top - top;
    menu->first = scroll_follow(menu->first, menu->selected, rows, count);
    scroll_paint(area, menu->first, rows, count);
    for (int y = 0; y < rows; y++) {
        const MenuItem *item = item_at(menu, menu->first + (size_t)y);
        area_text(inside, 2, y, STYLE_ACCENT | STYLE_BOLD, item->key ? item->key : "");
        area_text_left(inside, 5, y, left - 7, STYLE_BOLD, item->name);
        area_text(inside, left, y, STYLE_PLAIN, item->about);
        if (item == item_at(menu, menu->selected)) {
            area_put(inside, 0, y, STYLE_ACCENT, U'▸');
            area_restyle(area_part(inside, 1, y, inside.width, 1), STYLE_ACCENT | STYLE_REVERSE);
        }
    }
}

static void status(void *self, GString *out)
{
    const Menu *menu = self;
    const MenuItem *item = item_at(menu, menu->selected);
    g_string_append_printf(out, "Enter %s :%.200s", item->unfinished ? "begins" : "runs",
                           item->line);
}

static bool move(void *self, const char *argument, GError **error)
{
    static const char *const ways[] = {"up", "down", "first", "last", NULL};
    Menu *menu = self;
    guint way = 0, count = menu->items->len;
    if (!argument_choice("The way", argument, ways, &way, error))
        return false;
    const size_t places[] = {menu->selected + count - 1, menu->selected + 1, 0, count - 1};
    menu->selected = places[way] % count;
    return true;
}

static bool select_named(void *self, const char *argument, GError **error)
{
    Menu *menu = self;
    for (size_t i = 0; i < menu->items->len; i++)
        if (g_str_has_prefix(item_at(menu, i)->name, argument)) {
            menu->selected = i;
            return true;
        }
    return fail(error, ERROR_INPUT, "There is no such row here: %s", argument);
}

static bool choose(void *self, G_GNUC_UNUSED const char *argument, GError **error)
{
    Menu *menu = self;
    const MenuItem *item = item_at(menu, menu->selected);
    if (item->unfinished) {
        app_prompt(menu->app, item->line);
        return true;
    }
    app_close_view(menu->app);
    return app_run(menu->app, item->line, error);
}

/* A click selects, and a second one chooses. */
static void mouse(void *self, Mouse event)
{
    Menu *menu = self;
    size_t clicked = menu->first + (size_t)(event.y - menu->top);
    g_autoptr(GError) error = NULL;
    if (event.action == MOUSE_WHEEL_UP || event.action == MOUSE_WHEEL_DOWN)
        move(menu, event.action == MOUSE_WHEEL_UP ? "up" : "down", NULL);
    if (event.action != MOUSE_PRESS || event.y < menu->top || clicked >= menu->items->len)
        return;
    if (clicked == menu->selected && !choose(menu, NULL, &error))
        app_complain(menu->app, error);
    menu->selected = clicked;
}

static const Command commands[] = {
    {"cursor", "up|down|first|last", "Up:up Down:down Home:first End:last", "select",
     "move the cursor", move, 0},
    {"choose", NULL, "Enter", "choose", "take the selected row", choose, 0},
    {"select", "NAME", "/", NULL, "go to a row by its name", select_named, 0},
    {0},
};

const PaneType menu_view = {
    .name = "Menu",
    .commands = commands,
    .destroy = destroy,
    .paint = paint,
    .status = status,
    .key = begin_typing,
    .takes_key = takes_key,
    .mouse = mouse,
};
