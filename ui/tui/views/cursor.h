/* The commands that all views have: moving the cursor, explaining, hiding, and changing the time. */
#pragma once

#include "tui/views/view.h"

/* Keeps the cursor on a new answer, and goes to what :select asked for meanwhile. */
void cursor_settle(View *view);

bool cursor_move(void *self, const char *argument, GError **error);
bool cursor_select(void *self, const char *argument, GError **error);
bool cursor_why(void *self, const char *argument, GError **error);
bool cursor_hide(void *self, const char *argument, GError **error);
bool cursor_step(void *self, const char *argument, GError **error);
bool cursor_back(void *self, const char *argument, GError **error);
bool cursor_play(void *self, const char *argument, GError **error);

#define CURSOR_KEYS "Up:up Down:down "
#define CURSOR_FAR_KEYS "PgUp:page-up PgDn:page-down Home:first End:last"
#define SIDEWAYS_ARROWS "Left:left Right:right"
#define SIDEWAYS_TABS "Tab:next"

/* Rows for a view's command table. `sideways` are the keys that change the column. */
#define CURSOR_COMMANDS(sideways)                                                                  \
    {"cursor", "up|down|left|right", CURSOR_KEYS sideways, "select", "move the cursor", cursor_move, 0}, \
    {"jump", "first|last|page-up|page-down", CURSOR_FAR_KEYS, NULL, "move it further", cursor_move, 0}, \
    {"select", "ROW [COLUMN]", "/", NULL, "go to a row by its name", cursor_select, COMPLETE_STATES}

#define TEACHING_COMMANDS                                                                          \
    {"why", "[on|off]", "w", "why", "show the arithmetic of the selected number", cursor_why, 0},  \
    {"hide", "[on|off]", "h", "hide", "hide the numbers, for the class to guess", cursor_hide, 0}

#define TIME_COMMANDS                                                                              \
    {"step", "[N]", "Right", "higher", "raise the power", cursor_step, 0},                         \
    {"back", "[N]", "Left", "lower", "lower the power", cursor_back, 0},                           \
    {"play", "[on|off]", "Space", "play", "keep raising it", cursor_play, 0}
