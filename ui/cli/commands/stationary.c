#include "cli/chain_input.h"
#include "cli/class_output.h"

static bool run(const Invocation *invocation, GError **error)
{
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    if (!chain)
        return false;
    g_autoptr(Stationary) stationary =
        stationary_find(chain, invocation->arithmetic, invocation->progress, error);
    if (!stationary || !class_output_check_stationary(invocation, stationary, error))
        return false;
    Report *report = invocation->report;
    report_names(report, "states", NULL, chain->names, chain->size);
    report_begin_columns(report, "state", chain->names, chain->size);
    class_output_stationary(invocation, chain, stationary);
    report_end(report);
    return true;
}

const Subcommand stationary_subcommand = {
    .name = "stationary",
    .arguments = "FILE",
    .summary = "Find the stationary distributions",
    .description = "There is one for each closed class; every other is a mixture of those.\n"
                   "  markovlab stationary --example weather\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {chain_input_options},
    .run = run,
};
