#include "chain/make/metropolis.h"
#include "base/file.h"
#include "chain/make/derive.h"
#include "cli/chain_input.h"

static char *weights_text, *weights_path;

static const GOptionEntry options[] = {
    OPTION_TEXT("weights", 'w', &weights_text, "W", "The target: 1,2,3 or a=1,b=2,c=3"),
    OPTION_TEXT("weights-file", 0, &weights_path, "FILE", "The same, from a file"),
    {0},
};

static Values *read_weights(const Invocation *invocation, const Chain *chain, GError **error)
{
    if (weights_text)
        return metropolis_parse_weights(chain, weights_text, error);
    g_autoptr(GBytes) bytes = file_read_text(weights_path, invocation->encoding, error);
    if (!bytes)
        return NULL;
    const char *text = g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "";
    return metropolis_parse_weights(chain, text, error);
}

static bool run(const Invocation *invocation, GError **error)
{
    if (!weights_text == !weights_path)
        return fail(error, ERROR_USAGE, "Give the target once, as in --weights 1,2,3.");
    Progress *progress = invocation->progress;
    g_autoptr(Draft) original = chain_input_draft(invocation, error);
    g_autoptr(Chain) chain = original ? draft_build(original, progress, error) : NULL;
    g_autoptr(Values) weights = chain ? read_weights(invocation, chain, error) : NULL;
    g_autoptr(Draft) kernel =
        weights ? metropolis_kernel(chain, weights, invocation->arithmetic, progress, error) : NULL;
    if (!kernel)
        return false;
    derive_inherit(kernel, original, "as a Metropolis kernel");
    return chain_output(invocation, kernel, error);
}

const Subcommand metropolis_subcommand = {
    .name = "metropolis",
    .arguments = "FILE",
    .summary = "Turn a chain of proposals into one with the given long-run weights",
    .description =
        "A move from i to j is accepted with chance min(1, w(j)J(j,i) / (w(i)J(i,j))).\n\n"
        "  markovlab metropolis --example proposal --weights 1,2,3 | markovlab analyze -",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
