#include "chain/solve/reward.h"
#include "chain/run/step.h"
#include "chain/state_values.h"
#include "questions/chain/common.h"
#include "working/solutions.h"

#include <math.h>

static const Parameter parameters[] = {
    OPTION(STATES, "rewards", "LIST", "What each state pays: 1,0,-2 or sun=1,cloud=-2",
           .letter = 'r'),
    OPTION(INPUT, "rewards-file", "FILE", "The same list, from a file"),
    OPTION(STATES, "target", "A[,B...]", "Total them until these states are reached",
           .letter = 't'),
    OPTION(COUNT, "steps", "N", "Total them over the times 0 to N - 1", .letter = 'n',
           .max = STEP_MAX_TIME),
    OPTION(NUMBER, "discount", "D", "Count the reward at time t as D^t of itself", .high = 1),
    OPTION(NUMBER, "interest", "R", "The same with D = 1 / (1 + R), as in 3%", .low = -0.99,
           .high = 1e6),
    {0},
};

/* What is NULL was not asked for. */
typedef struct {
    const Values *reward, *discount;
    const bool *target;
    const guint64 *horizon;
    guint64 steps;
} Terms;

static const fmpq *discount_of(const Terms *terms)
{
    return terms->discount ? terms->discount->exact : NULL;
}

static void explain(Glimpse at, GString *out)
{
    const Terms *terms = at.inquiry->result;
    const char *name = glimpse_state(at);
    if (terms->target && terms->target[at.row]) {
        g_string_append_printf(out, "%s is a target, so nothing more is paid.", name);
    } else if (isnan(at.values->real[at.row])) {
        g_string_append_printf(out, "From %s the total is not defined.", name);
    } else if (terms->horizon) {
        g_string_append(out,
                        "The total over N steps is this state's reward, plus the average total "
                        "over N − 1 steps from the next state, times any discount.");
    } else if (!terms->target && !terms->discount) {
        g_string_append(out,
                        "Each state's reward counts by its long-run share of the time from here.");
    } else {
        g_auto(Sum) sum = sum_new();
        g_autofree char *now =
            g_strdup_printf("%s + %s%s(", working_number(terms->reward, at.row).text,
                            terms->discount ? working_number(terms->discount, 0).text : "",
                            terms->discount ? "·" : "");
        sum_add_row(&sum, at.inquiry->chain, (State)at.row, "v", at.values);
        sum_close(&sum, now, ")");
        g_string_append(out,
                        "The total v is the reward now, plus the average total one step later:\n");
        sum_append(out, &sum, at.values, at.row, "v(%s)", name);
    }
}

static bool read_discount(Inquiry *inquiry, Terms *terms, GError **error)
{
    const Arguments *arguments = inquiry->arguments;
    if (!inquiry_exclude(inquiry, "discount", "interest", error))
        return false;
    const char *typed = arguments_text(arguments, "discount");
    if (!typed && !arguments_have(arguments, "interest"))
        return true;
    if (typed && strchr(typed, '%') && arguments_real(arguments, "discount") < 0.5) {
        g_set_error(error, MARKOV_ERROR, ERROR_USAGE,
                    "--discount %s would keep only %s of the value at each step.", typed, typed);
        error_offer(error, "interest", typed, "if that is a rate of interest");
        return error_offer(error, "discount",
                           number_shortest(arguments_real(arguments, "discount")).text,
                           "if it is the factor");
    }
    const char *rate = arguments_text(arguments, "interest");
    if (rate && !strchr(rate, '%') && arguments_real(arguments, "interest") >= 1) {
        double factor = arguments_real(arguments, "interest");
        g_autofree char *small = g_strconcat(number_shortest(factor).text, "%", NULL);
        g_autofree char *large = g_strconcat(number_rounded(100 * factor, 15).text, "%", NULL);
        g_set_error(error, MARKOV_ERROR, ERROR_USAGE, "--interest %s would be %s a step.", rate,
                    large);
        error_offer(error, "interest", small, "if it is in per cent");
        return error_offer(error, "interest", large, "if that is meant");
    }
    Values *discount = KEEP(values_new(1, true), values_free);
    arguments_fraction(arguments, typed ? "discount" : "interest", discount->exact);
    if (!typed) {
        fmpq_add_si(discount->exact, discount->exact, 1);
        fmpq_inv(discount->exact, discount->exact);
    }
    values_round(discount);
    terms->discount = discount;
    return terms->horizon || fmpq_cmp_ui(discount->exact, 1) < 0 ||
           fail(error, ERROR_USAGE,
                "For ever the total needs a discount below 1, or interest above 0. "
                "Give that, or end it with -n.");
}

static Values *find_expected(const Inquiry *inquiry, const Terms *terms, GError **error)
{
    const Chain *chain = inquiry->chain;
    Arithmetic arithmetic = inquiry->arithmetic;
    Progress *progress = inquiry->progress;
    if (terms->horizon)
        return reward_within(chain, terms->reward, terms->steps, discount_of(terms), terms->target,
                             arithmetic, progress, error);
    if (terms->discount)
        return reward_discounted(chain, terms->reward, discount_of(terms), terms->target,
                                 arithmetic, progress, error);
    return terms->target
               ? reward_until(chain, terms->reward, terms->target, arithmetic, progress, error)
               : reward_average(chain, terms->reward, arithmetic, progress, error);
}

static bool ask(Inquiry *inquiry, GError **error)
{
    static const Gloss gloss = {.explain = explain};
    Terms *terms = NEW_RESULT(Terms);
    terms->steps = arguments_count(inquiry->arguments, "steps");
    terms->horizon = arguments_have(inquiry->arguments, "steps") ? &terms->steps : NULL;
    const char *list = option_list(inquiry, "rewards", error);
    terms->reward =
        list ? KEEP(state_values_parse(inquiry->chain, list, "reward", error), values_free) : NULL;
    if (!terms->reward || !option_states(inquiry, "target", &terms->target, error) ||
        !read_discount(inquiry, terms, error))
        return false;
    g_autoptr(Values) expected = find_expected(inquiry, terms, error);
    if (!expected)
        return false;
    g_autoptr(GString) label = g_string_new(terms->discount ? "discounted total" : "total");
    if (terms->horizon)
        g_string_append_printf(label, " over %s step%s", number_grouped(terms->steps).text,
                               terms->steps == 1 ? "" : "s");
    if (terms->target)
        g_string_append(label, " until the target");
    Report *report = inquiry->report;
    report_title(report, "expected rewards");
    report_begin_states(inquiry, "from");
    report_mark(report, terms->target);
    report_column(report, "reward", "reward", terms->reward);
    report_column(report, "expected",
                  g_str_equal(label->str, "total") ? "long-run average" : label->str, expected);
    report_gloss(report, &gloss);
    report_end(report);
    return true;
}

static Working *work(const Inquiry *inquiry, GError **error)
{
    const Terms *terms = inquiry->result;
    return worked_reward(inquiry->chain, terms->reward, terms->target, discount_of(terms),
                         terms->horizon, error);
}

const Question reward_question = {
    .name = "reward",
    .operands = "FILE",
    .summary = "expected rewards: on average, or in total",
    .description = "Each step pays the reward of the state that it leaves. Without -n, --target,\n"
                   "--discount or --interest the result is the reward a step in the long run.\n"
                   "  markovlab reward --example weather --rewards sun=10,rain=-5\n"
                   "  markovlab reward --example city --rewards centre=100 -n 10 --interest 3%\n",
    .input = INPUT_CHAIN,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .ask = ask,
    .work = work,
    .typed = "LIST",
    .short_form = "rewards",
};
