/* What running work tells its caller: how far it is, and notices. The caller can cancel it.
 * Every function is thread-safe, and those for the worker accept NULL, which ignores them. */
#pragma once

#include "base/error.h"

typedef struct Progress Progress;

Progress *progress_new(void);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

/* For the worker. */

/* Starts a stage such as "Counting words". The string must be static. */
void progress_begin(Progress *progress, const char *stage);

/* Records the share of the stage that is done. False, with ERROR_CANCELLED, once cancelled. */
bool progress_update(Progress *progress, double done, GError **error);

/* Records a sentence that the user should see although the work succeeds. */
void progress_notice(Progress *progress, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For the watcher. */

void progress_cancel(Progress *progress);
bool progress_is_cancelled(const Progress *progress);

/* The present stage, or NULL before the first. */
const char *progress_stage(const Progress *progress);
double progress_done(const Progress *progress);

/* The oldest notice not yet taken, or NULL. The caller frees it. */
char *progress_take_notice(Progress *progress);
