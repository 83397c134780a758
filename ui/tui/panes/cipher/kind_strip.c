#include "tui/panes/cipher/panels.h"

#include "base/display.h"
#include "cipher/kinds/transposition.h"
#include "cipher/kinds/vigenere.h"

#define LABEL_WIDTH 8
#define MOST_HOMOPHONE_ROWS 6

static int group_width(const Message *message, const GeneralKey *key, guint letter)
{
    int width = 0;
    for (guint symbol = 0; symbol < message->symbol_count; symbol++)
        width += key->meaning[symbol] == letter ? 1 + display_width(message->name[symbol]) : 0;
    return width;
}

/* Each letter with its symbols after it, flowing in rows. */
static void paint_homophones(const Workbench *self, const GeneralKey *key, Area area)
{
    const Message *message = self->message;
    const Alphabet *alphabet = workbench_alphabet(self);
    int x = 0, y = 0;
    for (guint letter = 0; letter < alphabet->count; letter++) {
        int width = group_width(message, key, letter);
        if (width == 0)
            continue;
        if (x > 0 && x + 1 + width > area.width) {
            x = 0;
            y++;
        }
        area_put(area, x++, y, STYLE_GOOD | STYLE_BOLD, alphabet->character[letter]);
        for (guint symbol = 0; symbol < message->symbol_count; symbol++)
            if (key->meaning[symbol] == letter) {
                area_text(area, x + 1, y, letter_style(self, symbol), message->name[symbol]);
                x += 1 + display_width(message->name[symbol]);
            }
        x++;
    }
}

/* A keyword's letters or the columns' turns, under their numbers. */
static void paint_places(const Workbench *self, const GeneralKey *key, Area area)
{
    bool is_keyword = key->kind == &vigenere_kind;
    const Alphabet *alphabet = workbench_alphabet(self);
    const Proposal *last = workbench_is_rushing(self) ? NULL : last_proposal(self);
    Area labels = area_cut_left(&area, LABEL_WIDTH);
    area_text(labels, 0, 0, STYLE_FAINT, is_keyword ? "place" : "column");
    area_text(labels, 0, 1, STYLE_FAINT, is_keyword ? "letter" : "turn");
    int pitch = is_keyword && (int)key->period * 3 > area.width ? 2 : 3;
    for (guint i = 0; i < key->period; i++) {
        Area cells = area_cut_left(&area, pitch);
        guint8 value = key->places[i];
        Style style =
            mark_style(self, value != self->previous.places[i], value != self->truth.places[i]);
        if (last && last->rung == 0 && last->from.places[i] != last->to.places[i])
            style |= STYLE_REVERSE;
        area_printf(cells, 0, 0, STYLE_FAINT, "%u", pitch > 2 ? i + 1 : (i + 1) % 10);
        if (is_keyword)
            area_put(cells, 0, 1, style,
                     letter_upper(alphabet->character[vigenere_ring(key, alphabet).letter[value]]));
        else
            area_printf(cells, 0, 1, style, "%u", value + 1U);
    }
}

static bool has_places(const GeneralKey *key)
{
    return key->kind == &vigenere_kind || (key->kind == &transposition_kind && route_is_keyed(key));
}

/* With room to spare, so that the panels stand still while symbols change letters. */
static int homophone_rows(const Workbench *self, int width)
{
    int cells = 2 * (int)workbench_alphabet(self)->count;
    for (guint symbol = 0; symbol < self->message->symbol_count; symbol++)
        cells += display_width(self->message->name[symbol]) + 1;
    return MIN(cells / MAX(1, width - LABEL_WIDTH) + 1, MOST_HOMOPHONE_ROWS);
}

int kind_strip_height(const Workbench *self, int width)
{
    GeneralKey key = workbench_key(self);
    return 2 + (has_places(&key) ? 2 : key.period > 0 ? 1 : homophone_rows(self, width - 4));
}

void kind_strip_paint(const Workbench *self, Area area)
{
    GeneralKey key = workbench_key(self);
    g_autofree char *name = key.kind->describe(&key, workbench_ciphertext(self));
    bool has_frame = area.height >= kind_strip_height(self, area.width);
    bool is_only_named = key.period > 0 && !has_places(&key);
    g_autofree char *title = is_only_named ? g_strdup("key") : g_strconcat("key: ", name, NULL);
    Area inside =
        has_frame ? area_box(area, title) : area_part(area, 2, 0, area.width - 4, area.height);
    if (is_only_named)
        area_text(inside, 0, 0, STYLE_PLAIN, name);
    else if (key.period > 0)
        paint_places(self, &key, inside);
    else
        paint_homophones(self, &key, inside);
}
