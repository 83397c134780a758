#include "chain/solve/hitting.h"
#include "questions/chain/results.h"

#include <math.h>

#define PLOT_MAX_HORIZON 2000
#define PLOT_MAX_WORK 2000000 /* edges times steps */

static const Parameter parameters[] = {
    OPTION(STATES, "target", "A[,B...]", "The states to reach", .letter = 't', .required = true),
    {0},
};

static void status(Glimpse at, GString *out)
{
    const HitResult *result = at.inquiry->result;
    if (result->target[at.row]) {
        g_string_append_printf(out, "%s is a target, so it is reached in 0 steps.",
                               glimpse_state(at));
    } else if (isfinite(result->mean->real[at.row])) {
        g_string_append_printf(out, "From %s it is sure to be reached, after ", glimpse_state(at));
        sum_append_value(out, result->mean, at.row);
        g_string_append(out, " steps on average.");
    } else {
        g_string_append_printf(out, "From %s the chance of ever reaching it is ",
                               glimpse_state(at));
        sum_append_value(out, result->probability, at.row);
        g_string_append_c(out, '.');
    }
}

static void explain_probability(Glimpse at, GString *out)
{
    if (((const HitResult *)at.inquiry->result)->target[at.row])
        g_string_append_printf(out, "%s is a target: it is reached at once.", glimpse_state(at));
    else
        explain_chance(at, out);
}

static void explain_variance(Glimpse at, GString *out)
{
    const Chain *chain = at.inquiry->chain;
    const Values *mean = ((const HitResult *)at.inquiry->result)->mean;
    if (mean->real[at.row] == 0 || isinf(mean->real[at.row])) {
        explain_mean((Glimpse){at.inquiry, at.table, at.row, 0, mean}, out);
        return;
    }
    g_auto(Sum) sum = sum_new();
    for (size_t e = chain->row_start[at.row]; e < chain->row_start[at.row + 1]; e++)
        if (sum_next(&sum))
            g_string_append_printf(
                sum.numbers, "%s·(%s + (1 + %s − %s)²)", sum_chance(chain, (State)at.row, e).text,
                working_number(at.values, chain->target[e]).text,
                working_number(mean, chain->target[e]).text, working_number(mean, at.row).text);
    sum_close(&sum, "", "");
    g_string_printf(sum.symbols, "Σ A(%s,j)·(v(j) + (1 + m(j) − m(%s))²)", glimpse_state(at),
                    glimpse_state(at));
    g_string_append(
        out, "The variance v is that of the rest of the way, plus that of the first step:\n");
    sum_append(out, &sum, at.values, at.row, "v(%s)", glimpse_state(at));
}

/* Far enough to see most runs arrive. */
static Arrival *arrivals_to_plot(const Chain *chain, const HitResult *result)
{
    double longest = 0;
    for (State state = 0; state < chain->size; state++)
        if (isfinite(result->mean->real[state]))
            longest = fmax(longest, result->mean->real[state]);
    double horizon = longest > 0 ? 3 * longest : (double)chain->size * chain->size;
    horizon = 10 * ceil(CLAMP(horizon, 10, PLOT_MAX_HORIZON) / 10);
    return horizon * (double)chain_edge_count(chain) > PLOT_MAX_WORK
               ? NULL
               : arrival_table(chain, result->target, NULL, (guint64)horizon, ARITHMETIC_FLOAT,
                               NULL, NULL);
}

static bool ask(Inquiry *inquiry, GError **error)
{
    static const Gloss chance = {NULL, status, explain_probability},
                       mean = {NULL, status, explain_mean},
                       variance = {NULL, status, explain_variance};
    HitResult *result = NEW_RESULT(HitResult);
    if (!option_states(inquiry, "target", &result->target, error))
        return false;
    const Hitting *hitting = KEEP(hitting_find(inquiry->chain, result->target, NULL,
                                               inquiry->arithmetic, inquiry->progress, error),
                                  hitting_free);
    if (!hitting)
        return false;
    result->probability = hitting->probability;
    result->mean = hitting->mean;
    if (inquiry->form == FORM_SCREEN)
        result->course = KEEP(arrivals_to_plot(inquiry->chain, result), arrival_free);

    Report *report = inquiry->report;
    report_title(report, "reaching %s", arguments_text(inquiry->arguments, "target"));
    report_begin_states(inquiry, "from");
    report_mark(report, result->target);
    report_column(report, "probability", "probability", hitting->probability);
    report_gloss(report, &chance);
    report_column(report, "mean", "mean steps", hitting->mean);
    report_gloss(report, &mean);
    report_column(report, "variance", "variance", hitting->variance);
    report_gloss(report, &variance);
    report_end(report);
    return true;
}

const Question hit_question = {
    .name = "hit",
    .operands = "FILE",
    .summary = "the chance and time to reach some states",
    .description = "The time is 0 from within the target, and infinite where it may be missed.\n"
                   "  markovlab hit --example hitchhiker --target Home\n",
    .input = INPUT_CHAIN,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .ask = ask,
    .key = "H",
    .typed = "[A,B…]",
    .short_form = "target",
};
