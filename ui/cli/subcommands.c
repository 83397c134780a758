/* The list of subcommands, relisted from the folder. */
#include "cli/subcommands.h"


// clang-format off
const Subcommand *const subcommands[] = {
    NULL,
};
// clang-format on
