/* Codes whose tokens run together, so that only their few signs betray them. */
#pragma once

#include <glib.h>

#define BETWEEN_TOKENS " "
#define BETWEEN_WORDS_OF_TOKENS " / "

/* The text with those two separators put in, if it is two signs that go in fives, the labels of a
 * square that go in pairs, or Morse with a third sign between its letters; else NULL. The caller
 * frees it. */
char *runs_separate(const char *source);
