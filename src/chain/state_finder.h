/* Finds states by their typed names, in any case where only one fits, in linear time for many. */
#pragma once

#include "chain/chain.h"

/* Starts as `g_auto(StateFinder) finder = {.chain = chain}`. */
typedef struct {
    const Chain *chain;
    GHashTable *by_folded_name; /* made when a name first has no exact match */
} StateFinder;

void state_finder_clear(StateFinder *finder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StateFinder, state_finder_clear)

/* The state whose name, perhaps in quotes or blanks, lies from `start` to `end`; else NO_STATE. */
State state_finder_find(StateFinder *finder, const char *start, const char *end, GError **error);

/* The States of a list, at least one, in the order typed. Commas and blanks part them unless they
 * are within a state's name; semicolons do so wherever that leaves only names of states. The caller
 * unrefs them. */
GArray *state_finder_list(StateFinder *finder, const char *text, GError **error);
