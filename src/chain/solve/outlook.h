/* What a reader wants beside a long run: its states in order, and how soon it sets in. */
#pragma once

#include "chain/solve/long_run.h"

typedef struct {
    State
        *states; /* likeliest first; ties, and the transient states at the end, keep their order */
    State *places; /* of each state in that list */
} Likeliest;

Likeliest *likeliest_find(const LongRun *run);
void likeliest_free(Likeliest *likeliest);

/* From each state the mean steps, as doubles, until a closed class is entered. The caller frees it.
 */
Values *outlook_steps(const Chain *chain, const Classes *classes, Progress *progress,
                      GError **error);
