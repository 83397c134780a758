/* The arithmetic behind the last proposal, or behind the score. */
#include "tui/panes/cipher/panels.h"

#include "tui/widgets/paragraph.h"

#include <math.h>

#define FACTORS_SHOWN 5

/* The columns of the table of changes. */
#define BEFORE_AT 8
#define AFTER_AT 33
#define CHANGE_AT 54

/* M(t,h) for a pair, and M(th,e) for a longer run. */
static void append_entry(GString *out, const Workbench *self, const GramFactor *factor)
{
    g_string_append(out, "M(");
    for (guint i = 0; i < factor->count; i++)
        g_string_append_printf(out, "%s%s", i > 0 && i + 1 == factor->count ? "," : "",
                               alphabet_name(workbench_alphabet(self), factor->letters[i]).text);
    g_string_append_c(out, ')');
}

static void append_product(GString *out, const Workbench *self, const GArray *factors)
{
    g_autoptr(GString) values = g_string_new(NULL);
    guint shown = MIN(factors->len, FACTORS_SHOWN);
    for (guint i = 0; i < shown; i++) {
        const GramFactor *factor = &g_array_index(factors, GramFactor, i);
        const char *after = i + 1 < shown ? " · " : shown < factors->len ? " · …" : "";
        append_entry(out, self, factor);
        g_string_append(out, after);
        g_string_append_printf(values, "%s%s", number_rounded(exp(factor->log), 2).text, after);
    }
    g_string_append_printf(out, "%s\n     = %s\n", shown ? "" : "1", shown ? values->str : "1");
}

/* Until a chain runs, the score is the textbook's. */
static void explain_score(const Workbench *self, Area area)
{
    GeneralKey key = workbench_key(self);
    g_autoptr(Scorer) on_pairs =
        self->race ? NULL
                   : scorer_new(workbench_ciphertext(self), &key, self->matrix, MEMORY_PAIRS);
    const Scorer *scorer = self->race ? race_scorer(self->race) : on_pairs;
    const Message *scored = scorer_ciphertext(scorer).message;
    bool has_pairs = scorer_memory(scorer) == MEMORY_PAIRS;
    g_autoptr(GArray) factors = scorer_factors(scorer, &key, FACTORS_SHOWN + 1);
    g_autoptr(GString) text = g_string_new("P(f) = ");
    append_product(text, self, factors);
    g_string_append_printf(text, "One factor for each of %s%s %s, so ln P(f) = %s.",
                           scored->length < self->message->length ? "" : "the ",
                           number_grouped(scored->length - has_pairs).text,
                           has_pairs ? "pairs" : "characters",
                           show_score(scorer_score(scorer, &key)).text);
    if (key.kind->log_weight)
        g_string_append_printf(
            text, "\nThat includes %s for choosing among each letter's symbols.",
            show_score(key.kind->log_weight(&key, scorer_ciphertext(scorer))).text);
    if (key.kind == &substitution_kind) {
        guint symbols = self->guess.symbols, size = self->guess.size;
        g_autofree char *keys = cipher_key_space(symbols, size);
        g_string_append_printf(text, "\n%u symbols into %u letters make %u!/%u! = %s keys.",
                               symbols, size, size, size - symbols, keys);
    }
    paragraph_paint(area, 0, STYLE_PLAIN, text->str);
}

static void paint_change(Area row, double change)
{
    g_autofree char *text = g_strconcat(change >= 0 ? "+" : "", show_score(change).text, NULL);
    if (!isnan(change))
        area_text_right(row, CHANGE_AT, 0, 9, change >= 0 ? STYLE_GOOD : STYLE_BAD, text);
}

static void paint_factor(Area row, int x, const Workbench *self, const GramFactor *factor)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_entry(text, self, factor);
    area_printf(row, x, 0, STYLE_PLAIN, "%s = %s", text->str,
                number_rounded(exp(factor->log), 2).text);
}

static void paint_changes(const Workbench *self, Area area, const GArray *changes)
{
    guint shown = (int)changes->len <= area.height ? changes->len : (guint)MAX(0, area.height - 1);
    double rest = 0;
    size_t rest_count = 0;
    for (guint i = 0; i < changes->len; i++) {
        const FactorChange *factor = &g_array_index(changes, FactorChange, i);
        if (i >= shown) {
            rest += factor->change;
            rest_count += factor->count;
            continue;
        }
        Area row = area_cut_top(&area, 1);
        area_printf(row, 0, 0, STYLE_PLAIN, "%5zu ×", factor->count);
        paint_factor(row, BEFORE_AT, self, &factor->before);
        area_text(row, AFTER_AT - 3, 0, STYLE_FAINT, "→");
        paint_factor(row, AFTER_AT, self, &factor->after);
        paint_change(row, factor->change);
    }
    if (rest_count > 0) {
        area_printf(area, 0, 0, STYLE_PLAIN, "%5zu other factors", rest_count);
        paint_change(area_cut_top(&area, 1), rest);
    }
}

static void append_decision(GString *out, const Workbench *self, const Proposal *last)
{
    NumberText chance = number_rounded(last->chance, 2);
    double temperature = workbench_sampler(self)->rung[last->rung].temperature;
    NumberText fall = show_score(last->after - last->before);
    if (last->verdict == VERDICT_BETTER) {
        g_string_append(out, "P(f*) ≥ P(f), and every rule keeps such a key.");
    } else if (last->verdict == VERDICT_IMPOSSIBLE) {
        g_string_append(out, "One factor of 0 makes P(f*) = 0: reject. s smooths the counts.");
    } else if (self->chain.rule == RULE_GREEDY) {
        g_string_append(out, "P(f*) < P(f), and the greedy rule never keeps a worse key.");
    } else {
        if (self->chain.rule == RULE_FAIR_COIN)
            g_string_append(out, "Chance = 1/2, however bad the key");
        else if (temperature == 1)
            g_string_append_printf(out, "Chance = P(f*)/P(f) = e^%s = %s", fall.text, chance.text);
        else
            g_string_append_printf(out, "At T = %s, chance = e^(%s/T) = %s",
                                   number_rounded(temperature, 3).text, fall.text, chance.text);
        g_string_append_printf(out, ". Drew %s: %s.", show_draw(last->draw).text,
                               last->verdict == VERDICT_LUCKY ? "less, so accept"
                                                              : "more, so reject");
    }
}

static void explain_proposal(const Workbench *self, Area area, const Proposal *last)
{
    g_autoptr(GArray) changes = scorer_changes(race_scorer(self->race), &last->from, &last->to);
    Area heading = area_cut_top(&area, 1);
    area_text(heading, 0, 0, STYLE_FAINT, "times   factor of P(f)           factor of P(f*)");
    area_text_right(heading, CHANGE_AT, 0, 9, STYLE_FAINT, "ln ratio");
    const KeyKind *kind = last->to.kind;
    area.height = MIN(area.height, (int)changes->len + 2 + (kind->log_weight != NULL));

    g_autoptr(GString) decision = g_string_new(NULL);
    append_decision(decision, self, last);
    area_text(area_cut_bottom(&area, 1), 0, 0, STYLE_BOLD, decision->str);
    Area sum = area_cut_bottom(&area, 1);
    area_printf(sum, 0, 0, STYLE_PLAIN, "ln P(f) = %s, ln P(f*) = %s",
                show_score(last->before).text, show_score(last->after).text);
    paint_change(sum, last->after - last->before);
    if (kind->log_weight) {
        Ciphertext ciphertext = scorer_ciphertext(race_scorer(self->race));
        Area row = area_cut_bottom(&area, 1);
        area_text(row, BEFORE_AT, 0, STYLE_PLAIN, "choosing among each letter's symbols");
        paint_change(row, kind->log_weight(&last->to, ciphertext) -
                              kind->log_weight(&last->from, ciphertext));
    }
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
