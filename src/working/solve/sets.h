/* Sets of states, as a flag for each. NULL is the empty set. The caller frees what is returned. */
#pragma once

#include "chain/chain.h"

size_t set_count(const Chain *chain, const bool *set);

/* Rising. */
State *set_members(const Chain *chain, const bool *set);

bool *set_union(const Chain *chain, const bool *one, const bool *other);
bool *set_without(const Chain *chain, const bool *set, const bool *removed);
bool *set_complement(const Chain *chain, const bool *set);

/* 1 for the states of the set, and 0 for the others, in fractions. */
Values *set_indicator(const Chain *chain, const bool *set);

/* The states whose values are not 0. */
bool *set_of_nonzero(const Values *values);

/* The states that one step from `set` may enter. */
bool *set_after_step(const Chain *chain, const bool *set);
