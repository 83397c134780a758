/* Standard error: errors, notices, and a progress bar when it is a terminal. */
#pragma once

#include "base/progress.h"

/* Prints one message, with placeholders for control characters. */
void print_message(const char *text);

typedef struct Watcher Watcher;

Watcher *watcher_start(Progress *progress);

/* Wipes the bar and prints the notices that are left. */
void watcher_stop(Watcher *watcher);
