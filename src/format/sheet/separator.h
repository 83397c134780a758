#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What divides the cells of a table, judged by its first lines: ',', ';', '\t', '|', or ' ' for any
 * run of blanks. */
char separator_guess(const char *text, size_t length, bool comments);
