#include "chain/make/reverse.h"
#include "chain/make/derive.h"
#include "cli/chain_input.h"

static bool run(const Invocation *invocation, GError **error)
{
    Progress *progress = invocation->progress;
    g_autoptr(Draft) original = chain_input_draft(invocation, error);
    g_autoptr(Chain) chain = original ? draft_build(original, progress, error) : NULL;
    g_autoptr(Draft) reversed =
        chain ? reverse_chain(chain, invocation->arithmetic, progress, error) : NULL;
    if (!reversed)
        return false;
    derive_inherit(reversed, original, "reversed");
    return chain_output(invocation, reversed, error);
}

const Subcommand reverse_subcommand = {
    .name = "reverse",
    .arguments = "FILE",
    .summary = "Make the chain that runs backwards in time",
    .description = "It steps from i to j with chance p(j) A(j,i) / p(i), where p is stationary.\n"
                   "No state may be transient.\n\n"
                   "  markovlab reverse --example weather",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {chain_input_options},
    .run = run,
};
