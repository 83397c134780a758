#pragma once

#include <stddef.h>

/* What divides the cells of a table, judged by its first lines: see sheet_separator(). */
char separator_guess(const char *text, size_t length);
