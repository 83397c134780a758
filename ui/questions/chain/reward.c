#include "chain/solve/reward.h"
#include "base/fraction.h"
#include "chain/state_values.h"
#include "questions/chain/common.h"

static const Parameter parameters[] = {
    OPTION(STATES, "rewards", "LIST", "What each state pays: 1,0,-2 or sun=1,cloud=-2",
           .letter = 'r'),
    OPTION(INPUT, "rewards-file", "FILE", "The same list, from a file"),
    OPTION(STATES, "target", "A[,B...]", "Total them until these states are reached",
           .letter = 't'),
    OPTION(NUMBER, "discount", "D", "Total them for ever, times D^t at time t", .high = 1),
    {0},
};

static bool ask(Inquiry *inquiry, GError **error)
{
    const Chain *chain = inquiry->chain;
    const char *list = option_list(inquiry, "rewards", error);
    g_autoptr(Values) reward = list ? state_values_parse(chain, list, "reward", error) : NULL;
    const bool *target;
    if (!reward || !arguments_exclude(inquiry->arguments, "target", "discount", error) ||
        !option_states(inquiry, "target", &target, error))
        return false;
    bool discounted = arguments_have(inquiry->arguments, "discount");
    g_auto(Fraction) discount = FRACTION(1, 1);
    arguments_fraction(inquiry->arguments, "discount", &discount);
    Arithmetic arithmetic = inquiry->arithmetic;
    g_autoptr(Values) expected =
        target ? reward_until(chain, reward, target, arithmetic, inquiry->progress, error)
        : discounted
            ? reward_discounted(chain, reward, &discount, arithmetic, inquiry->progress, error)
            : reward_average(chain, reward, arithmetic, inquiry->progress, error);
    if (!expected)
        return false;
    Report *report = inquiry->report;
    report_begin_states(inquiry, "from");
    report_column(report, "reward", "reward", reward);
    report_column(report, "expected",
                  target       ? "total until the target"
                  : discounted ? "discounted total"
                               : "long-run average",
                  expected);
    report_end(report);
    return true;
}

const Question reward_question = {
    .name = "reward",
    .operands = "FILE",
    .summary = "expected rewards: on average, or in total",
    .description = "Each step pays the reward of the state that it leaves. Without --target or\n"
                   "--discount the result is the reward a step in the long run.\n"
                   "  markovlab reward --example weather --rewards sun=10,rain=-5\n",
    .input = INPUT_CHAIN,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .ask = ask,
    .typed = "LIST",
    .short_form = "rewards",
};
