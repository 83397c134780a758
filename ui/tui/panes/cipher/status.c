/* One line on what has just happened. */
#include "tui/panes/cipher/panels.h"

#include <math.h>

#define RESTART_NEWS 200 /* proposals, for which a restart stays on the line while playing */

static void append_proposal(const Workbench *self, const Proposal *last, GString *out)
{
    const Alphabet *alphabet = workbench_alphabet(self);
    g_string_append_printf(
        out, "Swap %s ↔ %s: ", alphabet_name(alphabet, last->from.plain[last->swap.a]).text,
        alphabet_name(alphabet, last->from.plain[last->swap.b]).text);
    NumberText change = show_score(fabs(last->after - last->before));
    if (last->verdict == VERDICT_IMPOSSIBLE)
        g_string_append(out, "an unseen pair makes P(f*) = 0, so reject.");
    else if (last->verdict == VERDICT_BETTER)
        g_string_append_printf(out, "the score rises by %s, so accept.", change.text);
    else if (self->rule == RULE_GREEDY)
        g_string_append_printf(out, "the score falls by %s, so reject.", change.text);
    else
        g_string_append_printf(
            out, "the score falls by %s, so chance %s; drew %s: %s.", change.text,
            number_rounded(last->chance, last->chance < 1e-4 ? 1 : 2).text,
            show_draw(last->draw).text, last->verdict == VERDICT_LUCKY ? "accept" : "reject");
}

static void append_ending(const Workbench *self, GString *out)
{
    const Standing *now = race_standing(self->race);
    double best;
    race_best(self->race, &best);
    bool is_typical = pair_matrix_is_typical(self->matrix, self->message, best);
    guint agreeing = 0;
    for (guint i = 0; i < now->count; i++)
        agreeing += race_agrees(self->race, i);

    if (now->ending == ENDING_READS_WELL)
        g_string_append_printf(
            out, "Settled: no better key in %s proposals. R races other starts, to check.",
            number_grouped(race_patience(self->race)).text);
    else if (now->ending == ENDING_FOUND_AGAIN)
        g_string_append_printf(out, "Two of %u starts agree", now->starts);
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
    guint64 news = self->playing && self->speed >= SPEED_DEFAULT ? RESTART_NEWS : 0;
    if (isinf(now->runner[race_leader(self->race)].score) && now->time > now->since + RESTART_NEWS)
        g_string_append(out,
                        "Stuck: P(f) = 0 here and after every swap tried. s smooths the counts.");
    else if (now->ending && now->time == now->ended_at)
        append_ending(self, out);
    else if (now->starts > 1 && !now->ending && now->time - now->started_at <= news)
        g_string_append_printf(
            out, "Stalled, so start %u is from a new random key. The best so far, %s, is kept.",
            now->starts, show_score(now->kept_score).text);
    else if (last)
        append_proposal(self, last, out);
    else if (now->time > now->since)
        g_string_append(out, "The locks leave nothing to swap. u unlocks.");
    else if (now->time == 0)
        g_string_append(out,
                        "The chain starts from a random key, and swaps two letters at a time.");
    else
        g_string_append(out, "The chain goes on from this key.");
}

void status_append(const Workbench *self, GString *out)
{
    if (self->selected != NO_SYMBOL) {
        g_autofree char *label = symbol_label(self, (guint)self->selected);
        size_t count = self->message->frequency[self->selected];
        g_string_append_printf(out, "%s occurs %s time%s. Type the letter that it stands for.",
                               label, number_grouped(count).text, count == 1 ? "" : "s");
    } else if (self->stage == STAGE_CHAIN) {
        append_chain(self, out);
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
    } else {
        g_string_append(out, "Matching by rank is seldom enough. Space tries pairs of letters.");
    }
}
