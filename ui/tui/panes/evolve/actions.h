/* What the pane's commands do. Each function is a Command's `run`, on an Evolve. */
#pragma once

#include "tui/panes/evolve/evolve.h"

extern const Command evolve_commands[];

/* Time, or in the walker's scenes the walker. */
bool evolve_advance(Evolve *evolve, guint64 steps, GError **error);

/* Selects a state, and lets the plot follow. */
void evolve_select(Evolve *evolve, State state);

/* In walker_actions.c. */

bool run_walk(void *self, const char *argument, GError **error);
bool run_unwalk(void *self, const char *argument, GError **error);
bool run_wander(void *self, const char *argument, GError **error);
bool run_throw(void *self, const char *argument, GError **error);
bool run_dice(void *self, const char *argument, GError **error);
bool run_walker(void *self, const char *argument, GError **error);
bool run_refit(void *self, const char *argument, GError **error);

bool evolve_walk(Evolve *evolve, guint64 steps, GError **error);

/* Sets a new walker down in `state`, or with NO_STATE where the start puts it. */
bool evolve_place_walker(Evolve *evolve, State state, GError **error);

/* A key while the class is throwing. */
void evolve_throw_key(void *self, Key key);
