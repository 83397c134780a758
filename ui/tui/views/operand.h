/* The tables that :multiply and :power take: one typed in brackets, as [2 1; 1 1]; A, the open
 * chain's matrix; x, its start; an example's name; or a file. */
#pragma once

#include "chain/draft.h"

/* The text cut at the spaces outside brackets and quotes, without any lone * or ·. */
GStrv operands_split(const char *text);

Matrix *operand_read(const char *operand, const Draft *open, const char *encoding, GError **error);
