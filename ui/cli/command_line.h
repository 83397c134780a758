/* A question asked on the command line. */
#pragma once

#include "questions/question.h"

/* Answers it on standard output. `words` follow its name, and end with NULL. */
bool command_line_run(const Question *question, const char *const *words, GError **error);
