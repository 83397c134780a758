/* The letter for the transition matrix, which is A in some courses and P in others. */
#pragma once

#include "base/error.h"

/* "A" or "P". Any thread may ask. */
const char *matrix_letter(void);

/* Whether a typed operand stands for the open chain's matrix, as A always does. */
bool names_the_matrix(const char *word);

/* NULL changes nothing. `what` opens the error for any other letter. */
bool matrix_letter_choose(const char *what, const char *letter, GError **error);
