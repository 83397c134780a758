/* Comparing results entry by entry, so that tiny entries count as much as large ones. */
#pragma once

#include "base/values.h"

/* Asserts 9 significant digits. Zero, infinity and NaN must match exactly. */
#define assert_digits(found, expected) check_digits(found, expected, G_STRLOC)
#define assert_same_digits(found, expected) check_all_digits(found, expected, G_STRLOC)

void check_digits(double found, double expected, const char *place);
void check_all_digits(const Values *found, const Values *expected, const char *place);

/* Asserts that the entries are just these fractions, parted by blanks: "1/2 0 inf nan". */
void assert_fractions(const Values *found, const char *expected);
