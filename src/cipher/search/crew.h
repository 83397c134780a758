/* Shares a loop among threads. */
#pragma once

#include <glib.h>

#define CREW_MAX 16

/* Does the items from `from` up to `to`, as part number `part`. */
typedef void CrewJob(guint part, size_t from, size_t to, void *data);

/* Cuts `count` items into consecutive parts of at least `grain`, at most one a thread, and returns
 * their number once all are done. */
guint crew_run(guint threads, size_t count, size_t grain, CrewJob *job, void *data);
