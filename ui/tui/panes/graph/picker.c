#include "tui/panes/graph/picker.h"

#include "base/display.h"
#include "tui/widgets/scroll.h"

void picker_init(Picker *picker)
{
    *picker = (Picker){.matches = g_array_new(false, false, sizeof(State))};
}

void picker_clear(Picker *picker)
{
    g_array_unref(picker->matches);
}

static inline gunichar next_folded(const char **text)
{
    guchar byte = (guchar)(**text);
    if (byte >= 0x80)
        return g_unichar_tolower(display_next(text));
    (*text)++;
    return byte >= 'A' && byte <= 'Z' ? byte + 32u : byte;
}

/* What is left of `name` after `part`, or NULL if it does not begin so. */
static const char *after_prefix(const char *name, const char *part)
{
    while (*part)
        if (!*name || next_folded(&name) != next_folded(&part))
            return NULL;
    return name;
}

static bool holds(const char *name, const char *part)
{
    for (; *name; next_folded(&name))
        if (after_prefix(name, part))
            return true;
    return false;
}

void picker_search(Picker *picker, const Draft *draft, const char *text, bool may_add)
{
    const char *const *names = draft_names(draft);
    State size = draft_size(draft), whole = draft_lookup(draft, text);
    g_array_set_size(picker->matches, size);
    State *matches = (State *)(void *)picker->matches->data;
    guint count = 0;
    for (State s = 0; s < size; s++)
        if (s != whole && holds(names[s], text)) {
            const char *rest = whole == NO_STATE ? after_prefix(names[s], text) : NULL;
            if (rest && !*rest)
                whole = s;
            else
                matches[count++] = s;
        }
    g_array_set_size(picker->matches, count);
    if (whole != NO_STATE)
        g_array_prepend_val(picker->matches, whole);
    picker->offers_new = may_add && *text && whole == NO_STATE;
    picker->chosen = picker->first = 0;
}

static size_t count_rows(const Picker *picker)
{
    return picker->matches->len + picker->offers_new;
}

void picker_move(Picker *picker, int step)
{
    size_t count = count_rows(picker);
    if (count > 0)
        picker->chosen = (picker->chosen + (step > 0 ? 1 : count - 1)) % count;
}

static State state_in_row(const Picker *picker, size_t row)
{
    if (row < picker->offers_new || row >= count_rows(picker))
        return NO_STATE;
    return g_array_index(picker->matches, State, row - picker->offers_new);
}

State picker_choice(const Picker *picker)
{
    return state_in_row(picker, picker->chosen);
}

void picker_paint(Picker *picker, Area area, const Draft *draft, const char *text)
{
    guint matches = picker->matches->len;
    g_autofree char *title =
        g_strdup_printf("%s %s", number_grouped(matches).text, matches == 1 ? "state" : "states");
    area_fill(area, STYLE_PLAIN, ' ');
    Area inside = area_box(area, title);
    size_t count = count_rows(picker);
    picker->first = scroll_follow(picker->first, picker->chosen, inside.height, count);
    for (int y = 0; y < inside.height && picker->first + (size_t)y < count; y++) {
        size_t row = picker->first + (size_t)y;
        State state = state_in_row(picker, row);
        bool chosen = row == picker->chosen;
        area_printf(inside, 0, y, chosen ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN, "%s%s%s",
                    chosen ? "▸ " : "  ", state == NO_STATE ? "new state: " : "",
                    state == NO_STATE ? text : draft_name(draft, state));
    }
    scroll_paint(area, picker->first, inside.height, count);
}
