#include "base/argument.h"
#include "cli/chain_input.h"

static char *to;

static const GOptionEntry options[] = {
    OPTION_TEXT("to", 0, &to, "FORMAT", "chain, csv, tsv, dot, svg, tikz, latex or mtx"),
    G_OPTION_ENTRY_NULL,
};

static bool run(const Invocation *invocation, GError **error)
{
    guint format = export_format_of_path(invocation->output_path);
    if (!argument_choice("--to", to, export_format_names, &format, error))
        return false;
    g_autoptr(Draft) draft = chain_input_draft(invocation, error);
    if (!draft || !chain_output_as(invocation, draft, format, error))
        return false;
    g_autoptr(GError) flaw = NULL;
    for (State state = 0; state < draft_size(draft) && !flaw; state++)
        if (!draft_explain_row(draft, state, &flaw))
            progress_notice(invocation->progress,
                            "Written as it is, though it cannot be computed with. %s",
                            flaw->message);
    return true;
}

const Subcommand export_subcommand = {
    .name = "export",
    .arguments = "FILE",
    .summary = "Write a chain as a table or a picture",
    .description = "Without --to, the extension of -o chooses the format, else it is chain.\n"
                   "Every format but mtx carries the names.\n\n"
                   "  markovlab export --example weather --to svg -o weather.svg",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
