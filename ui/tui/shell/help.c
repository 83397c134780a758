/* The help: the commands in reach, from the command table. */
#include "tui/shell/state.h"

#include "base/argument.h"
#include "base/display.h"
#include "tui/widgets/scroll.h"

#define KEYS_WIDTH 10
#define LINE_WIDTH 20

typedef struct {
    const char *heading; /* or NULL for a command */
    char *keys, *line;
    const char *help;
} HelpRow;

typedef struct {
    GArray *entries;
    int first, visible;
} Help;

static void entry_clear(gpointer data)
{
    g_free(((HelpRow *)data)->keys);
    g_free(((HelpRow *)data)->line);
}

static void add_heading(Help *help, const char *heading)
{
    HelpRow gap = {.heading = ""};
    HelpRow entry = {.heading = heading};
    if (help->entries->len)
        g_array_append_val(help->entries, gap);
    g_array_append_val(help->entries, entry);
}

/* Keys or a line that are too wide for their column take a row of their own. */
static void add_entry(Help *help, const char *keys, const char *line, const char *text)
{
    HelpRow entry = {NULL, g_strdup(keys), NULL, NULL};
    if (display_width(keys) >= KEYS_WIDTH) {
        g_array_append_val(help->entries, entry);
        entry.keys = NULL;
    }
    entry.line = g_strdup(line);
    if (display_width(line) >= LINE_WIDTH) {
        g_array_append_val(help->entries, entry);
        entry = (HelpRow){0};
    }
    entry.help = text;
    g_array_append_val(help->entries, entry);
}

static void add_command(Help *help, const Command *command)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    command_append_keys(command, false, keys);
    g_autofree char *name = command_name(command);
    g_autofree char *line =
        g_strconcat(":", name, command->argument ? " " : NULL, command->argument, NULL);
    add_entry(help, keys->str, line, command->help);
}

/* What a newcomer looks for stands first, and not in its own group. */
static const char *const beginnings[] = {"blank", "analyses", "example", "lesson", NULL};

static void add_beginnings(Help *help, App *app)
{
    add_heading(help, "To begin");
    for (const char *const *name = beginnings; *name; name++) {
        Reachable reach = app_find_command(app, *name, NULL);
        if (reach.by_key)
            add_command(help, reach.command);
    }
}

static void add_statements(Help *help)
{
    add_heading(help, "Edits, as in a .chain file");
    add_entry(help, "", ":A -> B NUMBER", "set a probability: 0.25, 1/4 or 25%");
    add_entry(help, "", ":A -> B *", "let that cell take the rest of its row");
    add_entry(help, "", ":state A", "add a state; \"quote\" a name with spaces");
    add_entry(help, "", ":delete A -> B", "remove a wire");
    add_entry(help, "", ":title TEXT", "name the chain");
}

static void destroy(void *self)
{
    Help *help = self;
    g_array_unref(help->entries);
    g_free(help);
}

static void paint(void *self, Area area)
{
    Help *help = self;
    Area inside = area_box(area, "help: press the key, or type the command");
    help->visible = inside.height;
    help->first = CLAMP(help->first, 0, MAX(0, (int)help->entries->len - inside.height));
    for (int y = 0; y < inside.height && help->first + y < (int)help->entries->len; y++) {
        const HelpRow *entry = &g_array_index(help->entries, HelpRow, help->first + y);
        if (entry->heading)
            area_text(inside, 0, y, STYLE_BOLD | STYLE_UNDERLINE, entry->heading);
        if (entry->keys)
            area_text(inside, 0, y, STYLE_ACCENT | STYLE_BOLD, entry->keys);
        if (entry->line)
            area_text(inside, KEYS_WIDTH, y, STYLE_FAINT, entry->line);
        if (entry->help)
            area_text(inside, KEYS_WIDTH + LINE_WIDTH, y, STYLE_PLAIN, entry->help);
    }
    scroll_paint(area, (size_t)help->first, inside.height, help->entries->len);
}

static void status(G_GNUC_UNUSED void *self, GString *out)
{
    g_string_append(out, "Digits switch panes, T starts a tour, q quits. See man markovlab");
}

static bool scroll(void *self, const char *argument, GError **error)
{
    static const char *const ways[] = {"up", "down", "back", "on", "top", "end", NULL};
    Help *help = self;
    guint way = 0;
    if (!argument_choice(":scroll", argument, ways, &way, error))
        return false;
    const int distances[] = {1, help->visible - 1, (int)help->entries->len};
    help->first = MAX(0, help->first + (way % 2 ? 1 : -1) * distances[way / 2]);
    return true;
}

static void mouse(void *self, Mouse event)
{
    Help *help = self;
    help->first += 3 * ((event.action == MOUSE_WHEEL_DOWN) - (event.action == MOUSE_WHEEL_UP));
}

static const Command commands[] = {
    {"scroll", "up|down", "Up:up Down:down", "scroll", "move by a line", scroll, 0},
    {"page", "back|on", "PgUp:back PgDn:on Space:on", "page", "move by a page", scroll, 0},
    {"jump", "top|end", "Home:top End:end", NULL, "go to either end", scroll, 0},
    {0},
};

static const PaneType help_view = {
    .name = "Help",
    .commands = commands,
    .destroy = destroy,
    .paint = paint,
    .status = status,
    .mouse = mouse,
};

void app_show_help(App *app)
{
    Help *help = g_new0(Help, 1);
    help->entries = g_array_new(FALSE, FALSE, sizeof(HelpRow));
    g_array_set_clear_func(help->entries, entry_clear);
    g_autoptr(GArray) reachable = app_commands(app);
    const char *group = NULL;
    if (!app->view.self)
        add_beginnings(help, app);
    for (guint i = 0; i < reachable->len; i++) {
        const Reachable *reach = &g_array_index(reachable, Reachable, i);
        g_autofree char *name = command_name(reach->command);
        if (!reach->by_key || (!app->view.self && g_strv_contains(beginnings, name)))
            continue;
        if (reach->group != group)
            add_heading(help, group = reach->group);
        add_command(help, reach->command);
    }
    if (pane_shows_chain(app->active))
        add_statements(help);
    app->help = (Layer){.type = &help_view, .self = help};
}
