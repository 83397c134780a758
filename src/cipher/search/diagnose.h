/* Why a message may not read as a substitution, from the statistics of its symbols. */
#pragma once

#include "cipher/search/puzzle.h"
#include "cipher/search/search.h"

/* The likeliest reason that no key gave a good reading; `fluency` is that of the best. The caller
 * frees *reason. */
Doubt diagnose(const Puzzle *puzzle, double fluency, char **reason);
