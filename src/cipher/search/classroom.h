/* The classroom's methods, with their results in the search's terms. */
#pragma once

#include "cipher/search/search.h"

typedef enum {
    CLASSROOM_TEXTBOOK,  /* one chain on pairs, from one random start */
    CLASSROOM_FREQUENCY, /* the frequency attack */
    CLASSROOM_TEMPERING, /* a ladder with the longest memory */
} ClassroomMethod;

typedef struct {
    ClassroomMethod method;
    guint64 steps, seed;
    const char *locks; /* or NULL */
} Classroom;

/* Starts afresh: the search's solution gives only the language, the layout and the kind of key with
 * its period, and afterwards says whether the reading is right. */
Decipherment *classroom_solve(const Decipherment *searched, const Classroom *classroom,
                              Progress *progress, GError **error);
