#include "tui/panes/evolve/words.h"

#include "base/display.h"
#include "options/notation.h"

#include <math.h>

#define FORMULA_WIDTH 46
#define INDISTINGUISHABLE 1e-12

static void append_guess(const Evolve *evolve, const Values *limit, GString *out)
{
    double truth = limit->real[evolve->guessed];
    g_string_append_printf(out, "The guess for %s was %s and its limit is %s",
                           evolve_shown_chain(evolve)->names[evolve->guessed],
                           number_rounded(evolve->guess, 4).text,
                           values_show(limit, evolve->guessed, 11, 4).text);
    if (fabs(truth - evolve->guess) < 5e-4)
        g_string_append(out, ": spot on.");
    else
        g_string_append_printf(out, ": off by %s.",
                               number_rounded(fabs(truth - evolve->guess), 2).text);
}

static void append_distance(const Values *now, const Values *limit, GString *out)
{
    double distance = 0;
    bool equal = now->exact && limit->exact;
    for (size_t i = 0; i < now->count; i++) {
        distance += fabs(now->real[i] - limit->real[i]) / 2;
        equal = equal && fmpq_equal(now->exact + i, limit->exact + i);
    }
    if (equal)
        g_string_append(out, "Exactly at the limit: a step changes nothing.");
    else if (distance < INDISTINGUISHABLE)
        g_string_append(out, "At the limit, to 12 decimals.");
    else
        g_string_append_printf(out, "Still %s from the limit.", number_rounded(distance, 3).text);
}

/* With the selected chance to ten digits, where the line has room for it. */
static void append_formula(const Evolve *evolve, const char *time, GString *out)
{
    const Document *document = evolve->document;
    const Values *now = evolve->moment->now;
    g_string_append_printf(out, "x(%s) = x₀·%s^%s", time, matrix_letter(), time);
    if (document->selected < now->count) {
        g_autofree char *chance =
            g_strdup_printf(": %s has %s", draft_name(document->draft, document->selected),
                            number_rounded(now->real[document->selected], 10).text);
        if (display_width(out->str) + display_width(chance) <= FORMULA_WIDTH)
            g_string_append(out, chance);
    }
    g_string_append(out, ". ");
}

void words_for_title(const Evolve *evolve, GString *out)
{
    if (evolve->scene != SCENE_FLOW) {
        size_t steps = walker_steps(evolve->walker);
        g_string_append_printf(out, "one walker's visits in %s step%s", number_grouped(steps).text,
                               steps == 1 ? "" : "s");
        return;
    }
    guint64 time = evolve->moment->question.time;
    g_string_append_printf(out, "distribution at t = %s", number_grouped(time).text);
    if (evolve->job && evolve->time != time && !evolve->playing)
        g_string_append_printf(out, ", going to %s", number_grouped(evolve->time).text);
}

void words_for_flow(const Evolve *evolve, GString *out)
{
    const Moment *moment = evolve->moment;
    const LongRun *run = evolve_long_run(evolve);
    NumberText time = number_whole(moment->question.time);
    if (evolve->document->hidden) {
        g_string_append(out, "Where will it end up? G notes a guess, and h reveals the answer.");
    } else if (!run) {
        if (evolve->document->problem)
            g_string_append_printf(out, "The limit is not known: %s",
                                   evolve->document->problem->message);
    } else if (!run->limit) {
        /* The first clause fits the line; `why` has the whole. */
        const char *rest = g_strrstr(run->reason, ", so ");
        g_string_append_len(out, run->reason, rest ? rest - run->reason : -1);
        g_string_append(out, rest ? ", so it cycles for ever." : "");
    } else if (!isnan(evolve->guess) && evolve->guessed < run->limit->count) {
        append_guess(evolve, run->limit, out);
    } else {
        if (moment->question.time == 0)
            g_string_append_printf(out, "x₀ is the start; each step multiplies by %s. ",
                                   matrix_letter());
        else if (strlen(time.text) <= 6)
            append_formula(evolve, time.text, out);
        append_distance(moment->now, run->limit, out);
    }
}

void words_for_rule(const Evolve *evolve, GString *out)
{
    const Walker *walker = evolve->walker;
    State here = walker_place(walker, 0);
    State certain = dice_outcome(walker->chain, here, WHOLE_LINE);
    bool coins = walker->sides ? walker->sides == COIN_SIDES
                               : evolve->sides == 6 && dice_coins_suffice(walker->chain, here);
    g_autofree char *rule =
        dice_rule(walker->chain, here, walker->stretch, coins ? COIN_SIDES : evolve->sides);
    if (certain == here)
        g_string_append_printf(out, "no way leads out of %s", walker->chain->names[here]);
    else if (certain != NO_STATE)
        g_string_append_printf(out, "any throw → %s", walker->chain->names[certain]);
    else
        g_string_append(out, rule);
}

void words_for_move(const Evolve *evolve, bool with_rule, GString *out)
{
    const Walker *walker = evolve->walker;
    const char *const *names = walker->chain->names;
    State here = walker_place(walker, 0);
    if (walker->cause == CAUSE_NONE)
        g_string_append_printf(out, "The walker is in %s.", names[here]);
    else if (walker->cause == CAUSE_DRAW)
        g_string_append_printf(out, "Step %s drew %s", number_grouped(walker_steps(walker)).text,
                               number_rounded(walker->landed.low, 3).text);
    else if (walker->sides == COIN_SIDES)
        g_string_append(out, walker->face ? "Heads" : "Tails");
    else
        g_string_append_printf(out, "Threw %u", walker->face + 1);

    if (walker_is_undecided(walker))
        g_string_append(out, ": that does not settle it.");
    else if (walker->cause != CAUSE_NONE && here == walker->left)
        g_string_append_printf(out, ": it stays in %s.", names[here]);
    else if (walker->cause != CAUSE_NONE)
        g_string_append_printf(out, ": %s → %s.", names[walker->left], names[here]);

    if (with_rule && (evolve->throwing || walker->cause == CAUSE_THROW)) {
        g_string_append(out, "  Next: ");
        words_for_rule(evolve, out);
    } else if (walker->cause == CAUSE_NONE && !evolve->throwing) {
        g_string_append(out, " Press . for a random move, or D for coins and dice.");
    }
}
