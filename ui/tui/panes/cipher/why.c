/* The arithmetic behind the last proposal, or behind the score. */
#include "tui/panes/cipher/panels.h"

#include "tui/widgets/paragraph.h"

#include <math.h>

#define FACTORS_SHOWN 5

static void append_entry(GString *out, const PairMatrix *matrix, guint from, guint to)
{
    const Alphabet *alphabet = &matrix->counts.alphabet;
    g_string_append_printf(out, "M(%s,%s)", alphabet_name(alphabet, from).text,
                           alphabet_name(alphabet, to).text);
}

static void explain_score(const Workbench *self, Area area)
{
    const Message *message = self->message;
    const CipherKey *key = workbench_key(self);
    g_autoptr(GString) text = g_string_new("P(f) = ");
    g_autoptr(GString) values = g_string_new(NULL);
    size_t shown = MIN(message->length - 1, FACTORS_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        guint from = key->plain[message->text[i]], to = key->plain[message->text[i + 1]];
        const char *after = i + 1 < shown ? " · " : shown + 1 < message->length ? " · …" : "";
        append_entry(text, self->matrix, from, to);
        g_string_append(text, after);
        g_string_append_printf(
            values, "%s%s", number_rounded(pair_matrix_probability(self->matrix, from, to), 2).text,
            after);
    }
    g_autofree char *keys = cipher_key_space(key->symbols, key->size);
    g_string_append_printf(text,
                           "%s\n     = %s\nOne factor for each of the %s pairs, so ln P(f) = %s.\n"
                           "%u symbols into %u letters make %u!/%u! = %s keys.",
                           shown ? "" : "1", shown ? values->str : "1",
                           number_grouped(message->length - 1).text,
                           show_score(pair_matrix_score(self->matrix, message, key)).text,
                           key->symbols, key->size, key->size, key->size - key->symbols, keys);
    paragraph_paint(area, 0, STYLE_PLAIN, text->str);
}

static void paint_change(Area row, double change)
{
    g_autofree char *text = g_strconcat(change >= 0 ? "+" : "", show_score(change).text, NULL);
    if (!isnan(change))
        area_text_right(row, 49, 0, 9, change >= 0 ? STYLE_GOOD : STYLE_BAD, text);
}

static void paint_factor(Area row, int x, const PairMatrix *matrix, const guint8 pair[2])
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_entry(text, matrix, pair[0], pair[1]);
    area_printf(row, x, 0, STYLE_PLAIN, "%s = %s", text->str,
                number_rounded(pair_matrix_probability(matrix, pair[0], pair[1]), 2).text);
}

static void paint_changes(const Workbench *self, Area area, const GArray *changes)
{
    guint shown = (int)changes->len <= area.height ? changes->len : (guint)MAX(0, area.height - 1);
    double rest = 0;
    size_t rest_count = 0;
    for (guint i = 0; i < changes->len; i++) {
        const PairChange *pair = &g_array_index(changes, PairChange, i);
        if (i >= shown) {
            rest += pair->change;
            rest_count += pair->count;
            continue;
        }
        Area row = area_cut_top(&area, 1);
        area_printf(row, 0, 0, STYLE_PLAIN, "%5zu ×", pair->count);
        paint_factor(row, 8, self->matrix, pair->before);
        area_text(row, 27, 0, STYLE_FAINT, "→");
        paint_factor(row, 30, self->matrix, pair->after);
        paint_change(row, pair->change);
    }
    if (rest_count > 0) {
        area_printf(area, 0, 0, STYLE_PLAIN, "%5zu other pairs", rest_count);
        paint_change(area_cut_top(&area, 1), rest);
    }
}

static void append_decision(GString *out, const Workbench *self, const Proposal *last)
{
    NumberText chance = number_rounded(last->chance, 2);
    NumberText fall = show_score(last->after - last->before);
    if (last->verdict == VERDICT_BETTER) {
        g_string_append(out, "P(f*) ≥ P(f), and every rule keeps such a key.");
    } else if (last->verdict == VERDICT_IMPOSSIBLE) {
        g_string_append(out, "One factor of 0 makes P(f*) = 0: reject. s smooths the counts.");
    } else if (self->rule == RULE_GREEDY) {
        g_string_append(out, "P(f*) < P(f), and the greedy rule never keeps a worse key.");
    } else {
        if (self->rule == RULE_FAIR_COIN)
            g_string_append(out, "Chance = 1/2, however bad the key");
        else if (self->temperature == 1)
            g_string_append_printf(out, "Chance = P(f*)/P(f) = e^%s = %s", fall.text, chance.text);
        else
            g_string_append_printf(out, "Chance = e^(%s/T) = %s", fall.text, chance.text);
        g_string_append_printf(out, ". Drew %s: %s.", show_draw(last->draw).text,
                               last->verdict == VERDICT_LUCKY ? "less, so accept"
                                                              : "more, so reject");
    }
}

static void explain_proposal(const Workbench *self, Area area, const Proposal *last)
{
    CipherKey proposed = last->from;
    cipher_key_swap(&proposed, last->swap.a, last->swap.b);
    g_autoptr(GArray) changes =
        pair_matrix_changes(self->matrix, self->message, &last->from, &proposed);
    Area heading = area_cut_top(&area, 1);
    area_text(heading, 0, 0, STYLE_FAINT, "times   factor of P(f)        factor of P(f*)");
    area_text_right(heading, 49, 0, 9, STYLE_FAINT, "ln ratio");
    area.height = MIN(area.height, (int)changes->len + 2);

    g_autoptr(GString) decision = g_string_new(NULL);
    append_decision(decision, self, last);
    area_text(area_cut_bottom(&area, 1), 0, 0, STYLE_BOLD, decision->str);
    Area sum = area_cut_bottom(&area, 1);
    area_printf(sum, 0, 0, STYLE_PLAIN, "ln P(f) = %s, ln P(f*) = %s",
                show_score(last->before).text, show_score(last->after).text);
    paint_change(sum, last->after - last->before);
    paint_changes(self, area, changes);
}

void why_paint(const Workbench *self, Area area)
{
    const Proposal *last = last_proposal(self);
    if (last)
        explain_proposal(self, area_box(area, "why: from the key f to the proposed key f*"), last);
    else
        explain_score(self, area_box(area, "why: the score of the key f"));
}
