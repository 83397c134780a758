#include "chain/run/step.h"
#include "base/argument.h"
#include "cli/chain_input.h"

static char *steps_text;

static const GOptionEntry options[] = {
    OPTION_TEXT("steps", 'n', &steps_text, "T", "How many steps, up to 1e18 (1)"),
    {0},
};

static bool run(const Invocation *invocation, GError **error)
{
    guint64 time = 1;
    if (!argument_count("-n", steps_text, 0, STEP_MAX_TIME, &time, error))
        return false;
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autoptr(Values) start = chain ? chain_input_start(chain, error) : NULL;
    if (!start)
        return false;
    g_autoptr(Values) distribution =
        step_distribution(chain, start, time, invocation->arithmetic, invocation->progress, error);
    if (!distribution)
        return false;

    Report *report = invocation->report;
    g_autofree char *label = g_strdup_printf("at t = %s", number_grouped(time).text);
    report_names(report, "states", NULL, chain->names, chain->size);
    report_count(report, "steps", NULL, time);
    report_begin_columns(report, "state", chain->names, chain->size);
    report_column(report, "distribution", label, distribution);
    report_end(report);
    return true;
}

const Subcommand step_subcommand = {
    .name = "step",
    .arguments = "FILE",
    .summary = "Give the distribution after T steps",
    .description = "The answer is in fractions while they are short, and else right to 8 digits:\n"
                   "  markovlab step --example city -n 10\n"
                   "  markovlab step --example flip -n 1e15 --start b\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_start_options, chain_input_options},
    .run = run,
};
