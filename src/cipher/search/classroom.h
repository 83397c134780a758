/* The classroom's two methods, on letter pairs, with their results in the search's terms. */
#pragma once

#include "cipher/search/search.h"

typedef struct {
    bool metropolis; /* the textbook chain from one random start; else the frequency attack */
    guint64 steps, seed;
    const char *locks; /* or NULL */
} Classroom;

/* Starts afresh: the search's solution gives only the language and the layout, and afterwards says
 * whether the reading is right. */
Decipherment *classroom_solve(const Decipherment *searched, const Classroom *classroom,
                              Progress *progress, GError **error);
