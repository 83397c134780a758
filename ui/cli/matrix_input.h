/* How subcommands take a table of any numbers, and how they give one. */
#pragma once

#include "cli/chain_input.h"

/* A file, or a table typed in brackets: "[2 1; 1 1]". The caller frees it. */
NamedMatrix *matrix_input(const Invocation *invocation, size_t argument, GError **error);

/* Reports a result whose rows are those of `left` and whose columns are those of `right`. */
void matrix_output(const Invocation *invocation, const Matrix *matrix, const NamedMatrix *left,
                   const NamedMatrix *right);
