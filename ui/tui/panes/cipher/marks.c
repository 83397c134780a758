#include "tui/panes/cipher/marks.h"

#include <math.h>

char *symbol_label(const Workbench *self, guint symbol)
{
    const char *name = self->message->name[symbol];
    if (g_str_equal(name, " "))
        return g_strdup("␣");
    if (self->message->kind != SYMBOLS_LETTERS || self->lines.has_small_letters)
        return g_strdup(name);
    gunichar capital = letter_upper(g_utf8_get_char(name));
    return g_ucs4_to_utf8(&capital, 1, NULL, NULL, NULL);
}

guint symbol_rank(const Message *message, guint symbol)
{
    guint rank = 0;
    for (guint other = 0; other < message->symbol_count; other++)
        rank += message->frequency[other] > message->frequency[symbol] ||
                (message->frequency[other] == message->frequency[symbol] && other < symbol);
    return rank;
}

void add_symbol_target(Workbench *self, Area cells, guint symbol)
{
    for (int y = 0; y < cells.height; y++) {
        SymbolTarget target = {cells.left, cells.top + y, cells.width, symbol};
        g_array_append_val(self->targets, target);
    }
}

Style mark_style(const Workbench *self, bool has_changed, bool is_wrong)
{
    is_wrong &= self->knows_truth && self->marks_wrong;
    /* Underlines that come and go double what the terminal is sent. */
    Style underline = is_wrong && !workbench_is_rushing(self) ? STYLE_UNDERLINE : 0;
    if (has_changed)
        return STYLE_ACCENT | STYLE_BOLD | underline;
    return is_wrong ? STYLE_BAD | underline : STYLE_PLAIN;
}

bool is_unsettled(const Workbench *self, guint symbol)
{
    return self->solution && symbol < ALPHABET_MAX && self->solution->unsettled >> symbol & 1;
}

Style letter_style(const Workbench *self, guint symbol)
{
    GeneralKey key = workbench_key(self);
    guint8 letter = key.meaning[symbol];
    if (self->selected == (int)symbol)
        return STYLE_ACCENT | STYLE_REVERSE;
    Style style = mark_style(self, letter != self->previous.meaning[symbol],
                             key.kind == self->truth.kind && letter != self->truth.meaning[symbol]);
    return style == STYLE_PLAIN && is_unsettled(self, symbol) ? STYLE_WARNING | STYLE_UNDERLINE
                                                              : style;
}

NumberText show_score(double score)
{
    NumberText text;
    const char *sign = score < 0 ? "−" : "";
    if (isinf(score))
        g_snprintf(text.text, sizeof text.text, "%s∞", sign);
    else
        g_snprintf(text.text, sizeof text.text, "%s%.1f", sign, fabs(score));
    return text;
}

NumberText show_temperature(double temperature)
{
    return number_rounded(temperature, temperature < 10 ? 2 : 3);
}

const char *memory_name(guint memory)
{
    static const char *const names[] = {"pairs", "triples", "runs of four", "runs of five"};
    return names[memory - MEMORY_PAIRS];
}

NumberText show_draw(double draw)
{
    NumberText text;
    g_snprintf(text.text, sizeof text.text, "%.2f", floor(draw * 100) / 100);
    return draw < 0.01 ? number_rounded(draw, 2) : text;
}

const Proposal *last_proposal(const Workbench *self)
{
    if (!self->race)
        return NULL;
    const Standing *now = race_standing(self->race);
    const Proposal *last = &now->last[race_leader(self->race)];
    return now->time > now->since && last->verdict != VERDICT_NO_MOVE ? last : NULL;
}
