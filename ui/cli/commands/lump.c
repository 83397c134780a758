#include "chain/make/lump.h"
#include "chain/make/derive.h"
#include "cli/chain_input.h"

static bool run(const Invocation *invocation, GError **error)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 1; i < invocation->argument_count; i++)
        g_ptr_array_add(groups, g_strdup(invocation->arguments[i]));
    g_ptr_array_add(groups, NULL);

    Progress *progress = invocation->progress;
    g_autoptr(Draft) original = chain_input_draft(invocation, error);
    g_autoptr(Chain) chain = original ? draft_build(original, progress, error) : NULL;
    g_autoptr(Draft) lumped = chain ? lump_chain(chain, (const char *const *)groups->pdata,
                                                 invocation->arithmetic, progress, error)
                                    : NULL;
    if (!lumped)
        return false;
    derive_inherit(lumped, original, "lumped");
    return chain_output(invocation, lumped, error);
}

const Subcommand lump_subcommand = {
    .name = "lump",
    .arguments = "FILE GROUP...",
    .summary = "Merge groups of states, if the result is still a Markov chain",
    .description = "A group is A,B or NAME=A,B. All its states must have the same chance of\n"
                   "stepping to each group and to each state that is left alone.\n\n"
                   "  markovlab lump --example weather grey=rain,cloud",
    .min_arguments = 2,
    .max_arguments = ANY_NUMBER,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {chain_input_options},
    .run = run,
};
