/* How a deciphered message is printed. */
#pragma once

#include "cipher/search/search.h"
#include "questions/inquiry.h"

/* Only the plaintext goes to the output, so that it can be piped; the rest is notices, or JSON. For
 * one message of many, `place` opens each notice and the minor ones are left out; else it is NULL.
 */
void solution_output(Inquiry *inquiry, const Decipherment *solution, const char *place);

/* What stands for a line with no message in it, or with one that gave an error, so that the lines
 * of the output match those of the input. */
void solution_output_unread(Report *report, const char *line, const GError *error);
