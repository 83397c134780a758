/* Cells such as 1-p, which must not pass for names. They are told, and not solved. */
#pragma once

#include "format/read/sample.h"

/* Whether the text is a formula that is more than one letter or number. */
bool formula_is_compound(const char *text);

/* Whether it is a parameter alone, such as p, q1 or \alpha. */
bool formula_is_letter(const char *text);

/* Whether the rows sum to 1 or 0 whatever their letters stand for. */
bool formulas_fit(const Sample *sample);

/* Fails with the refusal for a matrix that holds this formula, or with NULL any. */
bool formula_refuse(const char *text, GError **error);
