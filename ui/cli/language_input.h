/* The options --language and --corpus, for the subcommands that work on ciphers. */
#pragma once

#include "cipher/language.h"
#include "cli/subcommand.h"

extern const GOptionEntry language_options[];

/* Sets *language to the one that the options name, or to NULL if they name none. The caller unrefs
 * it. */
bool language_input(const Invocation *invocation, Language **language, GError **error);
