/* Opens the screen. */
#pragma once

#include "format/read.h"
#include "tui/app.h"

typedef struct {
    const char *path;      /* or NULL */
    const char *pane_name; /* or NULL, for the pane that fits the file */
    Settings settings;
    ReadOptions read_options;
} Launch;

typedef struct {
    bool work_kept; /* there was unsaved work, which the next start will offer */

    /* A call into FLINT or LAPACK cannot be interrupted, and quitting must not wait for it. The
     * process must then end without running those libraries' exit handlers. */
    bool still_computing;
} Ending;

/* Returns when the user quits. *ending is filled in on failure too. */
bool launch_screen(const Launch *launch, Ending *ending, GError **error);
