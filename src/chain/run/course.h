/* The probabilities of a few states over time, to plot. */
#pragma once

#include "base/progress.h"
#include "chain/chain.h"

#define COURSE_MAX_STATES 6

typedef struct {
    size_t count;
    State states[COURSE_MAX_STATES]; /* NO_STATE gives no values */
} StateChoice;

typedef struct {
    StateChoice choice;
    guint64 end;
    bool logarithmic; /* the times are spread over decades; else there is one for each step */
    size_t count;
    double *times;
    double *values[COURSE_MAX_STATES]; /* NAN where there is none */
} Course;

/* A round time at which to end a course that shows `time`. It is earlier than `time` where the
 * chain is too large to follow so far. */
guint64 course_end(const Chain *chain, guint64 time);

Course *course_new(const Chain *chain, const Values *start, const StateChoice *choice, guint64 end,
                   Progress *progress, GError **error);
Course *course_ref(Course *course);
void course_unref(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_unref)

/* The first time from which no value is further from its last one than `share` of the whole
 * range. */
double course_flat_from(const Course *course, double share);
