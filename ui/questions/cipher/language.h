/* The options --language and --corpus, for the commands that work on ciphers. */
#pragma once

#include "cipher/language.h"
#include "questions/inquiry.h"

extern const Parameter language_parameters[];

/* Sets *language to the one that the options name, or to NULL if they name none. The caller unrefs
 * it. */
bool language_input(Inquiry *inquiry, Language **language, GError **error);
