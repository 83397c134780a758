/* The list of subcommands, relisted from the folder. */
#include "cli/subcommands.h"

extern const Subcommand examples_subcommand;

// clang-format off
const Subcommand *const subcommands[] = {
    &examples_subcommand,
    NULL,
};
// clang-format on
