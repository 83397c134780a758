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

/* Returns when the user quits. *farewell may receive a line to print; the caller frees it. */
bool launch_screen(const Launch *launch, char **farewell, GError **error);
