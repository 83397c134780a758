#include "support/onlooker.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    EAST,
    SOUTH,
    WEST,
    NORTH
} Way;

static const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};
static const char *const heads[] = {"▶", "▼", "◀", "▲"};
static const char *const ports[] = {"├┣╟", "┬┳╤", "┤┫╢", "┴┻╧"};
static const char *const arms[] = {"─━╭┏╰┗┬┳", "│┃╭┏╮┓┬┳", "─━╮┓╯┛┬┳", "│┃╰┗╯┛"};
static const char digits[] = "0123456789./%e-+";

typedef struct {
    Area panel;
    Sight *sight;
    bool *explained;
} Reading;

typedef struct {
    int x, y, width;
    int first, last; /* the steps from the arrowhead that it covers */
    bool astride;
} Mark;

/* A walk back along a wire from an arrowhead. */
typedef struct {
    int x, y, steps;
    Way way;
    int mark_count;
    Mark marks[2];
    int source;
    bool two_way, branched;
} Trail;

static char *area_as_text(Area area)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++)
            if (area_tile(area, x, y)->text[0])
                g_string_append_unichar(text, area_tile(area, x, y)->text[0]);
        g_string_append(text, area.height > 1 ? "\n" : "");
    }
    return g_string_free(text, false);
}

void sight_require(Canvas *canvas, bool holds, const char *what)
{
    if (holds)
        return;
    setlocale(LC_CTYPE, "C.UTF-8");
    g_error("expected %s in:\n%s", what, area_as_text(canvas_area(canvas)));
}

static void require(const Reading *reading, bool holds, const char *what, int x, int y)
{
    g_autofree char *placed = holds ? NULL
                                    : g_strdup_printf("%s at %d, %d", what, reading->panel.left + x,
                                                      reading->panel.top + y);
    sight_require(reading->panel.canvas, holds, placed);
}

static bool is(Area area, int x, int y, const char *characters)
{
    const Tile *tile = area_tile(area, x, y);
    return tile && tile->text[0] && g_utf8_strchr(characters, -1, tile->text[0]);
}

static void explain(const Reading *reading, int x, int y)
{
    reading->explained[y * reading->panel.width + x] = true;
}

static int box_at(const Reading *reading, int x, int y)
{
    for (guint i = 0; i < reading->sight->boxes->len; i++) {
        const SeenBox *box = &g_array_index(reading->sight->boxes, SeenBox, i);
        if (x >= box->x && x < box->x + box->width && y >= box->y && y < box->y + box->height)
            return (int)i;
    }
    return -1;
}

/* Its border is closed, which no wire is. */
static void read_box(const Reading *reading, int x, int y)
{
    static const char across[] = "─━═┬┳╤┴┻╧", down[] = "│┃║├┣╟┤┫╢";
    Area panel = reading->panel;
    int right = x + 1, bottom = y + 1;
    while (is(panel, right, y, across))
        right++;
    while (is(panel, x, bottom, down))
        bottom++;
    bool closed = is(panel, right, y, "┐┓╗") && is(panel, x, bottom, "└┗╚") &&
                  is(panel, right, bottom, "┘┛╝");
    for (int i = x + 1; i < right; i++)
        closed &= is(panel, i, bottom, across);
    for (int i = y + 1; i < bottom; i++)
        closed &= is(panel, right, i, down);
    if (!closed)
        return;
    SeenBox box = {x, y, right - x + 1, bottom - y + 1, .selected = is(panel, x, y + 1, "┃┫")};
    for (int row = y + 1; row < bottom; row++) {
        g_autofree char *text = area_as_text(area_part(panel, x + 1, row, box.width - 2, 1));
        g_auto(GStrv) parts = g_regex_split_simple("[▸…]|↻ ?", text, 0, 0);
        g_autofree char *bare = g_strstrip(g_strjoinv("", parts));
        if (row == y + 1)
            g_strlcpy(box.name, bare, sizeof box.name);
        else if (strstr(text, "↻"))
            g_strlcpy(box.loop.text, bare, sizeof box.loop.text);
    }
    g_array_append_val(reading->sight->boxes, box);
}

static void advance(Trail *trail)
{
    trail->x += step_x[trail->way];
    trail->y += step_y[trail->way];
    trail->steps++;
}

/* Leaves the trail on the number's last cell, or on the blank after it. */
static void pass_number(const Reading *reading, Trail *trail)
{
    Area panel = reading->panel;
    Mark mark = {.y = trail->y, .first = trail->steps, .astride = trail->way % 2};
    bool padded = is(panel, trail->x, trail->y, " ");
    if (padded)
        advance(trail);
    for (mark.x = trail->x; is(panel, mark.x - 1, mark.y, digits);)
        mark.x--;
    for (; is(panel, mark.x + mark.width, mark.y, digits); mark.width++)
        explain(reading, mark.x + mark.width, mark.y);
    for (int i = 1; !mark.astride && i < mark.width + padded; i++)
        advance(trail);
    mark.last = trail->steps;
    require(reading,
            !mark.astride ||
                (is(panel, mark.x - 1, mark.y, " ") && is(panel, mark.x + mark.width, mark.y, " ")),
            "a blank on each side of the number", mark.x, mark.y);
    require(reading, trail->mark_count < 2, "at most two numbers on a wire", mark.x, mark.y);
    trail->marks[trail->mark_count++] = mark;
}

/* False at a fork, whose branches join `pending`, and where a branch leads to another arrowhead. */
static bool follow(const Reading *reading, Trail *trail, GArray *pending)
{
    Area panel = reading->panel;
    for (;;) {
        advance(trail);
        int x = trail->x, y = trail->y, dx = step_x[trail->way], dy = step_y[trail->way];
        Way back = (trail->way + 2) % 4;
        if ((trail->source = box_at(reading, x, y)) >= 0) {
            require(reading, is(panel, x, y, ports[back]), "a port", x, y);
            return true;
        }
        if (is(panel, x, y, heads[trail->way])) {
            trail->source = box_at(reading, x + dx, y + dy);
            trail->two_way = true;
            return !trail->branched;
        }
        if (is(panel, x, y, digits) ||
            (dx && is(panel, x, y, " ") && is(panel, x + dx, y, digits))) {
            require(reading, trail->steps > 1 || !is(panel, x, y, " "), "no loose arrowhead", x, y);
            pass_number(reading, trail);
            continue;
        }
        if (is(panel, x, y, dx ? "│┃" : "─━")) {
            require(reading, trail->steps > 1, "no crossing behind an arrowhead", x, y);
            continue;
        }
        require(reading, is(panel, x, y, arms[back]), "the wire to go on", x, y);
        explain(reading, x, y);
        bool forks = is(panel, x, y, "┬┳");
        for (Way way = EAST; way <= NORTH; way++) {
            if (way == back || !is(panel, x, y, arms[way]))
                continue;
            trail->way = way;
            trail->branched |= forks;
            if (forks)
                g_array_append_vals(pending, trail, 1);
        }
        if (forks)
            return false;
    }
}

static bool reaches_a_box(const Reading *reading, Trail *trail)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Trail));
    while (!follow(reading, trail, pending)) {
        if (pending->len == 0)
            return false;
        *trail = g_array_index(pending, Trail, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
    }
    return trail->source >= 0;
}

static void require_no_other_head(const Reading *reading, Mark mark, int head_x, int head_y)
{
    for (int y = mark.y - 1; y <= mark.y + 1; y++) {
        int reach = y == mark.y ? 3 : mark.astride;
        for (int x = mark.x - reach; x < mark.x + mark.width + reach; x++)
            require(reading, !is(reading->panel, x, y, "▶▼◀▲") || (x == head_x && y == head_y),
                    "no other arrowhead by the number", x, y);
    }
}

static void read_arrow(const Reading *reading, int x, int y, Way way)
{
    Trail trail = {x, y, .way = (way + 2) % 4};
    int target = box_at(reading, x + step_x[way], y + step_y[way]);
    require(reading, target >= 0 && reaches_a_box(reading, &trail), "an arrow from box to box", x,
            y);
    explain(reading, x, y);
    require(reading, !trail.two_way || trail.mark_count != 1,
            "both numbers or none on a two-headed wire", x, y);
    SeenArrow arrow = {(guint)trail.source, (guint)target, {""}, trail.two_way};
    for (int i = 0; i < trail.mark_count; i++) {
        Mark mark = trail.marks[i];
        int beyond = trail.steps - mark.last;
        require(reading, trail.two_way ? mark.first != beyond : mark.first <= MAX(beyond, 2),
                "the number to be by its arrowhead", mark.x, mark.y);
        if (trail.two_way && mark.first > beyond)
            continue;
        require(reading, !*arrow.number.text, "one number for an arrowhead", mark.x, mark.y);
        require_no_other_head(reading, mark, x, y);
        g_autofree char *text =
            area_as_text(area_part(reading->panel, mark.x, mark.y, mark.width, 1));
        g_strlcpy(arrow.number.text, text, sizeof arrow.number.text);
    }
    g_array_append_val(reading->sight->arrows, arrow);
}

/* With its frame. The panel has the focus, and is in the pane's corner. */
static Area find_panel(Canvas *canvas)
{
    Area all = area_part(canvas_area(canvas), 0, 1, canvas->width, canvas->height);
    g_autofree char *title = area_as_text(area_part(all, 2, 0, 7, 1));
    int right = 0, bottom = 0;
    while (right < all.width && !is(all, right, 0, "┐"))
        right++;
    while (bottom < all.height && !is(all, 0, bottom, "└"))
        bottom++;
    return g_str_equal(title, "[graph]") ? area_part(all, 0, 0, right + 1, bottom + 1) : (Area){0};
}

Sight *sight_read(Canvas *canvas)
{
    Area frame = find_panel(canvas);
    if (!frame.canvas)
        return NULL;
    Area panel = area_part(frame, 1, 1, frame.width - 2, frame.height - 2);
    g_autofree char *footnote = area_as_text(area_part(frame, 0, frame.height - 1, frame.width, 1));
    g_autofree bool *explained = g_new0(bool, (size_t)(panel.width * panel.height));
    Sight *sight = g_new(Sight, 1);
    *sight = (Sight){g_array_new(false, false, sizeof(SeenBox)),
                     g_array_new(false, false, sizeof(SeenArrow)),
                     strstr(footnote, "state's wires"), strstr(footnote, "state's numbers")};
    Reading reading = {panel, sight, explained};
    for (int y = 0; y < panel.height; y++)
        for (int x = 0; x < panel.width; x++)
            if (is(panel, x, y, "┌┏╔▸"))
                read_box(&reading, x, y);
    for (int y = 0; y < panel.height; y++)
        for (int x = 0; x < panel.width; x++)
            for (Way way = EAST; way <= NORTH && is(panel, x, y, "▶▼◀▲"); way++)
                if (is(panel, x, y, heads[way]))
                    read_arrow(&reading, x, y, way);
    for (int y = 0; y < panel.height; y++)
        for (int x = 0; x < panel.width; x++)
            require(&reading,
                    explained[y * panel.width + x] || is(panel, x, y, " ") ||
                        box_at(&reading, x, y) >= 0,
                    "no mark outside the arrows", x, y);
    return sight;
}

void sight_free(Sight *sight)
{
    g_array_unref(sight->boxes);
    g_array_unref(sight->arrows);
    g_free(sight);
}
