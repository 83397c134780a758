/* A number for each state, such as a reward or a weight, as it is typed. */
#pragma once

#include "chain/chain.h"

/* Reads "1,0,-2", in the order of the states, or "a=1,c=-2", where the others get 0. Line ends,
 * semicolons or blanks may stand for the commas. `noun` is what errors call one number. */
Values *state_values_parse(const Chain *chain, const char *text, const char *noun, GError **error);

/* The same, but no state may be left out. */
Values *state_values_parse_all(const Chain *chain, const char *text, const char *noun,
                               GError **error);
