/* A number for each state, such as a reward or a weight, as it is typed or saved. */
#pragma once

#include "chain/chain.h"

/* Reads a list in the order of the states, "1,0,-2"; or pairs, "a=1,c=-2"; or a table, perhaps
 * under a heading, with a row "a,1" or "a 1" for each state or a column for each. States that are
 * not named get 0. `noun` is what errors call one number. The caller frees the result. */
Values *state_values_parse(const Chain *chain, const char *text, const char *noun, GError **error);

/* The same, but no state may be left out. */
Values *state_values_parse_all(const Chain *chain, const char *text, const char *noun,
                               GError **error);

/* Each state's number as it was typed, or NULL where it was left out. The caller unrefs them. */
GPtrArray *state_values_split(const Chain *chain, const char *text, const char *noun,
                              GError **error);
