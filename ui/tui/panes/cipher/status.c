/* One line on what has just happened. */
#include "tui/panes/cipher/panels.h"

#include "base/display.h"
#include "cipher/kinds/letters.h"

#include <math.h>

#define LINE_WIDTH 78    /* of the usual terminal; what would wrap is left out */
#define STUCK_AFTER 100  /* proposals on each rung, without a better key */
#define RESTART_NEWS 200 /* proposals, for which a restart stays on the line while playing */

/* Of the symbols' frequencies: a keyword makes them flatter than this. */
#define LEAST_UNEVENNESS 0.5

static char *move_text(const Workbench *self, const GeneralKey *from, const GeneralKey *to)
{
    return to->kind->describe_move(from, to, workbench_ciphertext(self));
}

static void append_too_short(const Workbench *self, GString *out)
{
    size_t letters = self->message->letter_count;
    g_string_append_printf(out, "%zu letter%s too few for the chain. S searches with whole words.",
                           letters, letters == 1 ? " is" : "s are");
}

static void append_proposal(const Workbench *self, const Proposal *last, GString *out)
{
    g_autofree char *move = move_text(self, &last->from, &last->to);
    if (last->rung > 0)
        g_string_append_printf(
            out, "At T=%s, ",
            show_temperature(workbench_sampler(self)->rung[last->rung].temperature).text);
    else
        move[0] = g_ascii_toupper(move[0]);
    g_string_append_printf(out, "%s: %s", move,
                           last->rung > 0 || last->verdict == VERDICT_IMPOSSIBLE ||
                                   last->to.kind != &substitution_kind
                               ? ""
                               : "the score ");
    NumberText change = show_score(fabs(last->after - last->before));
    size_t opening = out->len;
    if (last->verdict == VERDICT_IMPOSSIBLE)
        g_string_append(out, "an unseen pair makes P(f*) = 0, so reject.");
    else if (last->verdict == VERDICT_BETTER)
        g_string_append_printf(out, "rises by %s, so accept.", change.text);
    else if (self->chain.rule == RULE_GREEDY)
        g_string_append_printf(out, "falls by %s, so reject.", change.text);
    else
        g_string_append_printf(out, "falls by %s, so chance %s; drew %s: %s.", change.text,
                               number_rounded(last->chance, last->chance < 1e-4 ? 1 : 2).text,
                               show_draw(last->draw).text,
                               last->verdict == VERDICT_LUCKY ? "accept" : "reject");
    if (display_width(out->str) > LINE_WIDTH && isfinite(last->after) && last->after < last->before)
        g_string_append_printf(g_string_truncate(out, opening), "falls by %s: %s.", change.text,
                               last->verdict == VERDICT_LUCKY ? "accept" : "reject");
}

/* What the chain on show last kept, and what has gone on since. */
static void append_story(const Workbench *self, GString *out)
{
    const Sampler *chain = workbench_sampler(self);
    const KeyArrival *arrival = &chain->arrival;
    double change = chain->rung[0].score - arrival->before;
    g_autofree char *move =
        arrival->by_trade ? NULL : move_text(self, &arrival->from, &chain->rung[0].key);
    if (move)
        g_string_append_printf(out, "Last kept: %s", move);
    else
        g_string_append(out, "Last kept: a key from a warmer chain");
    g_string_append_printf(out, " (%s%s). ", change >= 0 ? "+" : "", show_score(change).text);

    size_t opening = out->len;
    if (chain->rule == RULE_FAIR_COIN)
        g_string_append(out, "It wanders at random.");
    else if (race_reads_well(self->race))
        g_string_append_printf(out, "It reads like %s.", language_name(self->language));
    else if (chain->proposals - chain->best_at < STUCK_AFTER * (guint64)chain->rungs)
        g_string_append(out, "Climbing.");
    else if (chain->rungs > 1)
        g_string_append(out, move ? "Stuck; warm chains explore." : "Stuck again.");
    else
        g_string_append_printf(out, "No better key in %s proposals.",
                               number_grouped(chain->proposals - chain->best_at).text);
    if (display_width(out->str) > LINE_WIDTH)
        g_string_truncate(out, opening);
}

static void append_ending(const Workbench *self, GString *out)
{
    const Standing *now = race_standing(self->race);
    bool is_typical = scorer_is_typical(race_scorer(self->race), race_best(self->race, NULL), 0);
    guint agreeing = 0;
    for (guint i = 0; i < now->count; i++)
        agreeing += race_agrees(self->race, i);

    if (now->ending == ENDING_READS_WELL)
        g_string_append_printf(
            out, "Settled: no better key in %s proposals. R races other starts, to check.",
            number_grouped(race_patience(self->race)).text);
    else if (now->ending == ENDING_FOUND_AGAIN)
        g_string_append_printf(out, "Two of %u starts agree", now->starts);
    else if (now->ending == ENDING_GAVE_UP && now->runner[0].rungs > 1)
        g_string_append(out, "The ladder finds no better key");
    else if (now->ending == ENDING_GAVE_UP)
        g_string_append_printf(out, "%u starts do not agree", now->starts);
    else if (agreeing == 1)
        g_string_append_printf(out, "The %u runs do not agree", now->count);
    else
        g_string_append_printf(out, "%u of %u runs agree on the best reading", agreeing,
                               now->count);

    if (now->ending == ENDING_READS_WELL)
        return;
    if (!is_typical)
        g_string_append_printf(out, "; it does not read like %s.", language_name(self->language));
    else if (now->count > 1 && agreeing == 1)
        g_string_append(out, ", so trust none. n tries other starts.");
    else
        g_string_append(out, ". S checks it with whole words.");
}

static void append_chain(const Workbench *self, GString *out)
{
    const Standing *now = race_standing(self->race);
    const Proposal *last = last_proposal(self);
    guint64 news = workbench_is_rushing(self) ? MAX(RESTART_NEWS, workbench_speed(self) / 2) : 0;
    const Sampler *chain = workbench_sampler(self);
    if (isinf(chain->rung[0].score) && now->time > now->since + RESTART_NEWS)
        g_string_append(out,
                        "Stuck: P(f) = 0 here and after every swap tried. s smooths the counts.");
    else if (workbench_is_too_short(self) &&
             (self->playing || now->time == 0 || now->time == now->ended_at))
        append_too_short(self, out);
    else if (now->ending && now->time == now->ended_at)
        append_ending(self, out);
    else if (now->starts > 1 && !now->ending && now->time - now->started_at <= news)
        g_string_append_printf(
            out, "Stalled, so start %u is from a new random key. The best so far, %s, is kept.",
            now->starts, show_score(now->kept_score).text);
    else if (workbench_is_rushing(self) && chain->arrival.at > 0)
        append_story(self, out);
    else if (last)
        append_proposal(self, last, out);
    else if (now->time > now->since)
        g_string_append(out, "The locks leave nothing to swap. u unlocks.");
    else if (now->time == 0)
        g_string_append_printf(out, "The chain starts from a random key, and %s at a time.",
                               self->form.kind == &substitution_kind ? "swaps two letters"
                                                                     : "makes one change");
    else
        g_string_append(out, "The chain goes on from this key.");
}

/* Whether the symbols are too evenly spread for a simple substitution, or are plain letters. */
static bool suggests_another_kind(const Workbench *self)
{
    guint8 meaning[KEY_MAX_SYMBOLS];
    Ciphertext ciphertext = workbench_ciphertext(self);
    return !self->knows_truth && !self->kind_sought && self->message->length <= LONGEST_WATCHED &&
           (ciphertext_unevenness(ciphertext) < LEAST_UNEVENNESS ||
            ciphertext_has_plain_letters(ciphertext, meaning));
}

void status_append(const Workbench *self, GString *out)
{
    if (self->selected != NO_SYMBOL) {
        g_autofree char *label = symbol_label(self, (guint)self->selected);
        size_t count = self->message->frequency[self->selected];
        g_string_append_printf(out, "%s occurs %s time%s. Type the letter that it stands for.",
                               label, number_grouped(count).text, count == 1 ? "" : "s");
    } else if (!workbench_has_moves(self) && self->stage != STAGE_SEARCH) {
        g_string_append(out, "This key is only a number, so no chain is needed: S tries them all.");
    } else if (self->stage == STAGE_CHAIN) {
        append_chain(self, out);
    } else if (self->stage == STAGE_SEARCH && !self->solution->doubt && workbench_has_moves(self) &&
               !is_simple_substitution(&self->form)) {
        g_string_append(out,
                        "Space lets a chain look for this key; :save FILE saves the plaintext.");
    } else if (self->stage == STAGE_SEARCH) {
        g_string_append(out,
                        self->solution->doubt
                            ? "If you know a word of it, k tells the search; l locks a letter."
                        : self->solution->rival_count
                            ? "v shows the rival readings; :save FILE saves the plaintext."
                            : ":save FILE saves the plaintext. Paste a message to try your own.");
    } else if (self->guessed_by_hand) {
        g_string_append(out,
                        "Locked letters stay put: Space runs the chain on the rest, S the search.");
    } else if (!is_simple_substitution(&self->form) && !workbench_is_too_short(self)) {
        g_string_append(
            out, "Counting letters does not read this kind. Space runs a chain, S the search.");
    } else if (workbench_is_too_short(self)) {
        append_too_short(self, out);
    } else if (suggests_another_kind(self)) {
        g_string_append(out,
                        "The counts suggest another kind. Space finds which, and runs its chain.");
    } else {
        g_string_append(out, "Matching by rank is seldom enough. Space runs a Metropolis chain.");
    }
}
