/* How subcommands take a chain, and how they give one. */
#pragma once

#include "chain/draft.h"
#include "cli/subcommand.h"
#include "format/read.h"
#include "format/write/export.h"

/* --from, --transpose, --normalize and the other ways of reading a chain. */
extern const GOptionEntry chain_input_options[];

/* --start. */
extern const GOptionEntry chain_start_options[];

/* What those options and --encoding ask for. */
bool chain_input_read_options(const Invocation *invocation, ReadOptions *options, GError **error);

/* The file that the first argument names. */
Chain *chain_input_chain(const Invocation *invocation, GError **error);
Draft *chain_input_draft(const Invocation *invocation, GError **error);

/* The same with weights left as they are, for draft_build_links(). */
Draft *chain_input_weights(const Invocation *invocation, GError **error);

/* The distribution that --start gives, else the chain's own. */
Values *chain_input_start(const Chain *chain, GError **error);

/* Reports a chain as the command's result: as .chain text, or in the format of -o's extension, or
 * under --json as `states`, `start` and `matrix`. */
bool chain_output(const Invocation *invocation, const Draft *draft, GError **error);

/* The same in a given format. */
bool chain_output_as(const Invocation *invocation, const Draft *draft, ExportFormat format,
                     GError **error);
