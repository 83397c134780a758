#include "base/shipped.h"
#include "tui/panes/text/state.h"
#include "tui/widgets/paragraph.h"

#include <math.h>

enum {
    USUAL_SPEED = 2,
    ROOM_FOR_BOTH = 30,
    MAX_PASTE = 10000
};

static void *create(App *app)
{
    TextPane *pane = g_new(TextPane, 1);
    *pane = (TextPane){.app = app, .speed = USUAL_SPEED};
    work_open_first(pane, SHIPPED_PREFIX "examples/lyrics.txt");
    return pane;
}

static void destroy(void *self)
{
    TextPane *pane = self;
    work_drop(pane);
    typing_close(pane);
    focus_clear(&pane->focus);
    page_free(pane->page);
    g_free(pane->name);
    g_free(pane->column);
    g_free(pane);
}

static bool is_writing(void *self)
{
    return commands_is_saving(self);
}

static void paint_why(const TextPane *pane, Area *area, int height)
{
    g_autofree char *text = explain_choice(&pane->focus, &pane->page->controls);
    g_autofree char *smoothing = explain_smoothing(pane->page->estimator);
    int needed = paragraph_height(area->width - 4, text) + 2;
    Area inside =
        area_box(area_cut_bottom(area, MAX(height, MIN(needed, area->height / 2))), "why");
    if (!pane->hidden)
        area_text(inside, 0, paragraph_paint(inside, 0, STYLE_PLAIN, text), STYLE_FAINT, smoothing);
}

static void paint(void *self, Area area)
{
    TextPane *pane = self;
    Area whole = area;
    int height = CLAMP(area.height / 3, 4, MAX(7, area.height / 5));
    bool both = whole.height >= ROOM_FOR_BOTH;
    if (pane->why)
        paint_why(pane, &area, both ? 5 : height);
    if (!pane->why || both)
        paint_origin(pane, area_cut_bottom(&area, height));
    paint_offer(pane, area_cut_right(&area, CLAMP(area.width * 3 / 8, 27, 60)));
    paint_page(pane, area);
    pane->list.left -= whole.left;
    pane->list.top -= whole.top;
}

static void append_count(GString *out, size_t count, const char *noun)
{
    g_string_append_printf(out, "%s %s%s", number_grouped(count).text, noun, count == 1 ? "" : "s");
}

static void title(void *self, GString *out)
{
    const TextPane *pane = self;
    TextSize size = text_model_size(pane->page->estimator->model);
    g_string_append_printf(out, "%s: ", pane->name);
    append_count(out, size.tokens, unit_names[pane->settings.unit]);
}

/* The first typed token that the source lacks, or the line's length. */
static size_t first_unknown(const Line *line)
{
    size_t index = 0;
    while (index < line->length && line->tokens[index] != TOKEN_UNKNOWN)
        index++;
    return index;
}

static void status(void *self, GString *out)
{
    const TextPane *pane = self;
    const Focus *focus = &pane->focus;
    const char *unit = unit_names[pane->settings.unit];
    size_t unknown = first_unknown(focus->line);
    if (!isnan(focus->point)) {
        g_autofree char *name = line_memory(focus->line, focus->index + 1, 1);
        const char *quote = line_is_ended(focus->line) ? "" : "\"";
        if (focus->offer.shortened)
            g_string_append(out, "All would copy too much, so less is remembered. ");
        if (focus->offer.choices->len == 1)
            g_string_append_printf(out, "Only %s%s%s can follow.", quote, name, quote);
        else
            g_string_append_printf(out, "Drew %s, which falls in the slice of %s%s%s.",
                                   focus_point(focus).text, quote, name, quote);
    } else if (unknown < focus->line->length) {
        Span word = line_typed_token(focus->line, unknown);
        g_string_append_printf(out, "The source never has \"%.*s\".", (int)span_size(word),
                               word.begin);
    } else if (pane->field) {
        g_string_append_printf(out, "The list ranks the next %s. Taking END scores the line.",
                               unit);
    } else if (line_is_ended(focus->line)) {
        g_string_append_printf(out, "This line has probability %s.",
                               *focus->result && !pane->hidden ? focus->result : "?");
    } else {
        TextSize size = text_model_size(pane->page->estimator->model);
        append_count(g_string_append(out, "Learned from "), size.sequences, "sequence");
        g_string_append_printf(out, " with %s different %ss. → draws the next.",
                               number_grouped(size.vocabulary).text, unit);
    }
}

static const char *mode_hints(void *self)
{
    return ((TextPane *)self)->field
               ? "Tab take  ↑/↓ choose  Enter keep as the beginning  Esc cancel"
               : NULL;
}

static void key(void *self, Key pressed)
{
    typing_key(self, pressed);
}

static bool paste(void *self, const char *text, GError **error)
{
    TextPane *pane = self;
    if (strlen(text) > MAX_PASTE)
        return fail(error, ERROR_LIMIT,
                    "That is too long for a line. To learn from it, save it and press o.");
    if (!pane->field)
        typing_open(pane, "");
    text_field_insert(pane->field, text);
    focus_update(pane);
    return true;
}

static void mouse(void *self, Mouse event)
{
    TextPane *pane = self;
    int x = event.x - pane->list.left, y = event.y - pane->list.top;
    size_t index = pane->first_choice + (size_t)y;
    if (event.action == MOUSE_PRESS && x >= 0 && x < pane->list.width && y >= 0 &&
        y < pane->list.height && index < pane->focus.offer.ranked)
        pane->focus.selected = index;
}

static guint interval(void *self)
{
    const TextPane *pane = self;
    return pane->playing && !pane->job ? commands_interval(pane) : 0;
}

static void tick(void *self)
{
    TextPane *pane = self;
    page_step(pane->page);
    focus_update(pane);
}

const PaneType text_pane = {
    .name = "Text",
    .commands = text_commands,
    .create = create,
    .destroy = destroy,
    .paint = paint,
    .title = title,
    .status = status,
    .mode_hints = mode_hints,
    .key = key,
    .paste = paste,
    .mouse = mouse,
    .interval = interval,
    .tick = tick,
    .open = commands_open,
    .is_writing = is_writing,
};
