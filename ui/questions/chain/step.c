#include "chain/run/step.h"
#include "questions/chain/common.h"

static const Parameter parameters[] = {
    OPTION(COUNT, "steps", "T", "How many steps, up to 1e18", .letter = 'n', .fallback = "1",
           .max = STEP_MAX_TIME),
    START_OPTION,
    {0},
};

static bool ask(Inquiry *inquiry, GError **error)
{
    guint64 time = arguments_count(inquiry->arguments, "steps");
    g_autoptr(Values) distribution = step_distribution(
        inquiry->chain, inquiry->start, time, inquiry->arithmetic, inquiry->progress, error);
    if (!distribution)
        return false;
    Report *report = inquiry->report;
    g_autofree char *label = g_strdup_printf("at t = %s", number_grouped(time).text);
    report_begin_states(inquiry, "state");
    report_count(report, "steps", NULL, time);
    report_column(report, "distribution", label, distribution);
    report_end(report);
    return true;
}

const Question step_question = {
    .name = "step",
    .operands = "FILE",
    .summary = "the distribution after T steps",
    .description = "The answer is in fractions while they are short, and else right to 8 digits:\n"
                   "  markovlab step --example city -n 10\n"
                   "  markovlab step --example flip -n 1e15 --start b\n",
    .input = INPUT_CHAIN,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .ask = ask,
    .typed = "-n T",
};
