#include "chain/make/fit/drift.h"

#include "chain/make/fit/grams.h"
#include "chain/make/fit/halves.h"
#include "chain/make/fit/orders.h"
#include "chain/make/fit/statistics.h"

#define CLEAR_STRENGTH 15 /* luck gives one step so much once in 10,000 times */
#define TIED (1 + 1e-9)

/* How often a step was taken in the early and in the late half, and where it last was. */
typedef struct {
    double count[2];
    guint32 last[2];
} HalvedStep;

typedef struct {
    const Sequences *sequences;
    const Ngrams *ngrams;
    const bool *late;
    HalvedStep *steps; /* room for those of any one state */
    Contingency *tables;
    Drift *drift;
} Comparing;

static HalvedStep halve_step(const Comparing *comparing, const Gram *gram)
{
    HalvedStep step = {0};
    for (guint32 i = 0; i < gram->count; i++) {
        guint32 position = comparing->ngrams->positions[gram->first + i];
        bool late = comparing->late[position];
        step.count[late] += sequences_repeats(comparing->sequences, position);
        step.last[late] = MAX(step.last[late], position);
    }
    return step;
}

static double log_likelihood(double hits, double trials)
{
    return x_log_x(hits) + x_log_x(trials - hits) - x_log_x(trials);
}

static void clear_step(DriftedStep *step)
{
    g_free(step->from);
    g_free(step->to);
}

/* Puts the step among the named ones, if it is stronger than one of them. */
static void rank_step(const Comparing *comparing, DriftedStep step, const Token *from, Token to)
{
    DriftedStep *named = comparing->drift->steps;
    size_t place = DRIFT_NAMED_STEPS - 1;
    if (step.strength <= named[place].strength * TIED)
        return;
    clear_step(&named[place]);
    for (; place > 0 && step.strength > named[place - 1].strength * TIED; place--)
        named[place] = named[place - 1];
    const Vocabulary *vocabulary = comparing->sequences->vocabulary;
    step.from = spell_tokens(vocabulary, from, comparing->ngrams->order, " ");
    step.to = g_strdup(vocabulary_text(vocabulary, to));
    named[place] = step;
}

static void compare_state(const Token *tokens, GramId context, void *data)
{
    const Comparing *comparing = data;
    const Ngrams *ngrams = comparing->ngrams;
    const Gram *grams = &ngrams->grams[ngrams_begin(ngrams, context)];
    guint32 count = ngrams_end(ngrams, context) - ngrams_begin(ngrams, context);
    if (count < 2 || (ngrams->order > 0 && tokens[0] == TOKEN_START))
        return;
    HalvedStep *steps = comparing->steps;
    for (guint32 i = 0; i < count; i++)
        steps[i] = halve_step(comparing, &grams[i]);

    double totals[2] = {0};
    for (int half = 0; half < 2; half++) {
        for (guint32 i = 0; i < count; i++) {
            contingency_add(comparing->tables, i, steps[i].count[half], steps[i].last[half]);
            totals[half] += steps[i].count[half];
        }
        contingency_end_row(comparing->tables);
    }
    contingency_end_table(comparing->tables);
    if (totals[0] == 0 || totals[1] == 0)
        return;

    DriftedStep clearest = {0};
    Token to = TOKEN_START;
    for (guint32 i = 0; i < count; i++) {
        double early = steps[i].count[0], late = steps[i].count[1];
        double strength = 2 * (log_likelihood(early, totals[0]) + log_likelihood(late, totals[1]) -
                               log_likelihood(early + late, totals[0] + totals[1]));
        if (strength > clearest.strength * TIED) {
            clearest = (DriftedStep){NULL, NULL, early / totals[0], late / totals[1], strength};
            to = grams[i].token;
        }
    }
    rank_step(comparing, clearest, tokens, to);
}

/* Raises *order to the one that the data supports. A change of chain looks like memory too, so what
 * is gone once the halves are set apart does not count, if they are long enough to show it. */
static bool raise_order(const Sequences *sequences, unsigned *order, Progress *progress,
                        GError **error)
{
    unsigned fitted = *order;
    Orders whole, halves;
    if (!orders_can_compare(sequences))
        return true;
    if (!orders_find_best(sequences, fitted, &whole, progress, error))
        return false;
    if (whole.best <= fitted)
        return true;
    *order = whole.best;
    g_autoptr(Sequences) apart = halves_set_apart(sequences, fitted);
    if (!orders_can_compare(apart))
        return true;
    if (!orders_find_best(apart, fitted, &halves, progress, error))
        return false;
    if (halves.best < halves.highest)
        *order = CLAMP(halves.best, fitted, whole.best);
    return true;
}

Drift *drift_find(const Sequences *sequences, unsigned fitted, Progress *progress, GError **error)
{
    g_autoptr(Drift) drift = g_new0(Drift, 1);
    drift->order = fitted;
    if (!raise_order(sequences, &drift->order, progress, error))
        return NULL;
    g_autoptr(Ngrams) ngrams = ngrams_count(sequences_tokens(sequences), sequences->tokens->len,
                                            drift->order, progress, error);
    if (!ngrams)
        return NULL;
    progress_begin(progress, "Comparing the halves");
    g_autofree bool *late = halves_mark_late(sequences, drift->order);
    g_autofree HalvedStep *steps = g_new(HalvedStep, ngrams->level[2]);
    g_autoptr(Contingency) tables = contingency_new(true);
    Comparing comparing = {sequences, ngrams, late, steps, tables, drift};
    ngrams_visit(ngrams, drift->order, compare_state, &comparing);
    if (!contingency_test(tables, &drift->test, progress, error))
        return NULL;
    drift->changed = drift->test.enough_data && drift->test.p_value < SIGNIFICANCE;
    return g_steal_pointer(&drift);
}

void drift_free(Drift *drift)
{
    if (!drift)
        return;
    for (size_t i = 0; i < DRIFT_NAMED_STEPS; i++)
        clear_step(&drift->steps[i]);
    g_free(drift);
}

static void describe_step(GString *out, const char *opening, const DriftedStep *step)
{
    g_string_append_printf(out, "%s %s%s%s goes from %s to %s", opening, step->to,
                           *step->from ? " after " : "", step->from,
                           number_rounded(step->early, 2).text, number_rounded(step->late, 2).text);
}

char *drift_verdict(const Drift *drift)
{
    NumberText p_value = number_rounded(drift->test.p_value, 4);
    if (drift->test.freedom == 0)
        return g_strdup("No state has a choice of steps and occurs both early and late, so the "
                        "halves of the data cannot be compared.");
    if (!drift->test.enough_data)
        return g_strdup("There is too little data to tell whether the chain changes over time.");
    if (!drift->changed)
        return g_strdup_printf("The early and the late data fit the same chain (p = %s).",
                               p_value.text);
    GString *verdict = g_string_new(NULL);
    g_string_printf(verdict, "The chain changes between the early and the late data (p = %s)",
                    p_value.text);
    if (drift->steps[0].to)
        describe_step(verdict, ". Most clearly, the chance of", &drift->steps[0]);
    for (size_t i = 1; i < DRIFT_NAMED_STEPS && drift->steps[i].strength > CLEAR_STRENGTH; i++)
        describe_step(verdict, ", and that of", &drift->steps[i]);
    return g_string_free(g_string_append_c(verdict, '.'), FALSE);
}
