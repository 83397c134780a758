/* Copies of unsaved chains, in the user's state folder. A run holds a lock while it lives, so the
 * copies of a run that was killed are those whose lock is free. */
#pragma once

#include "chain/draft.h"

/* The state folder. The caller frees the path. */
char *state_folder(void);

/* The path of `name` in the state folder, which is made if need be. The caller frees it. */
char *state_path(const char *name);

typedef struct {
    Draft *draft;
    char *name;
    char *path; /* its own file, or NULL */
} Unsaved;

/* An array of Unsaved that frees what its items hold. */
GArray *unsaved_list_new(void);

typedef struct Recovery Recovery;

Recovery *recovery_new(void);
Recovery *recovery_ref(Recovery *recovery);
void recovery_unref(Recovery *recovery);

/* Takes the list of what is now unsaved, and never waits for a write. */
void recovery_note(Recovery *recovery, GArray *unsaved);

/* Makes this run's copy match the last list; an empty one removes it. For any thread. */
bool recovery_write(Recovery *recovery, GError **error);

/* The same for emergency_set_rescue(), whose `data` is the Recovery. */
const char *recovery_rescue(void *data);

/* The newest copy that a dead run left, or NULL. The caller frees the path. */
char *recovery_find(void);

GArray *recovery_read(const char *copy, GError **error);

/* When it was written: "2 Jan, 14:05". The caller frees it. */
char *recovery_describe(const char *copy);

void recovery_remove(const char *copy);
