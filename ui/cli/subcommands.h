#pragma once

#include "cli/subcommand.h"

/* Ends with NULL. */
extern const Subcommand *const subcommands[];
