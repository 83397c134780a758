/* The commands that put another chain in place of the open one. The worker makes it, and undo
 * brings the old one back. Their `self` is the App. */
#pragma once

#include "tui/app.h"

bool making_new(void *self, const char *argument, GError **error);
bool making_fit(void *self, const char *argument, GError **error);
bool making_metropolis(void *self, const char *argument, GError **error);
bool making_reverse(void *self, const char *argument, GError **error);
bool making_lump(void *self, const char *argument, GError **error);

/* Opens the graph of the data in :fit's argument, at this order whatever that says. */
void making_refit(App *app, const char *argument, unsigned order);
