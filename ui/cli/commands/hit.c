#include "chain/solve/hitting.h"
#include "cli/chain_input.h"

static char *target_text;

static const GOptionEntry options[] = {
    OPTION_TEXT("target", 't', &target_text, "A[,B...]", "The states to reach"),
    {0},
};

static bool run(const Invocation *invocation, GError **error)
{
    if (!target_text)
        return fail(error, ERROR_USAGE,
                    "Name the states to reach, as in --target A or --target A,B.");
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autofree bool *target = chain ? chain_parse_set(chain, target_text, error) : NULL;
    if (!target)
        return false;
    g_autoptr(Hitting) hitting =
        hitting_find(chain, target, NULL, invocation->arithmetic, invocation->progress, error);
    if (!hitting)
        return false;
    Report *report = invocation->report;
    report_names(report, "states", NULL, chain->names, chain->size);
    report_begin_columns(report, "from", chain->names, chain->size);
    report_column(report, "probability", "probability", hitting->probability);
    report_column(report, "mean", "mean steps", hitting->mean);
    report_column(report, "variance", "variance", hitting->variance);
    report_end(report);
    return true;
}

const Subcommand hit_subcommand = {
    .name = "hit",
    .arguments = "FILE",
    .summary = "Find the chance of reaching some states, and how long it takes",
    .description = "The time is 0 from within the target, and infinite where it may be missed.\n"
                   "  markovlab hit --example hitchhiker --target Home\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
