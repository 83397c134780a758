/* The commands that all views have: moving the cursor, explaining, hiding, and changing the time.
 */
#pragma once

#include "tui/views/view.h"

/* Keeps the cursor on a new answer, and goes to what :select asked for meanwhile. */
void view_settle(View *view);

bool view_move(void *self, const char *argument, GError **error);
bool view_select(void *self, const char *argument, GError **error);
bool view_why(void *self, const char *argument, GError **error);
bool view_hide(void *self, const char *argument, GError **error);
bool view_step(void *self, const char *argument, GError **error);
bool view_back(void *self, const char *argument, GError **error);
bool view_play(void *self, const char *argument, GError **error);

#define CURSOR_KEYS "Up:up Down:down "
#define CURSOR_FAR_KEYS "PgUp:page-up PgDn:page-down Home:first End:last"
#define SIDEWAYS_ARROWS "Left:left Right:right"
#define SIDEWAYS_TABS "Tab:next"

/* Rows for a view's command table. `sideways` are the keys that change the column. */
#define CURSOR_COMMANDS(sideways)                                                                  \
    {"cursor", "up|down|left|right", CURSOR_KEYS sideways, "select", "move the cursor", view_move, \
     0},                                                                                           \
        {"jump",                                                                                   \
         "first|last|page-up|page-down",                                                           \
         CURSOR_FAR_KEYS,                                                                          \
         NULL,                                                                                     \
         "move it further",                                                                        \
         view_move,                                                                                \
         0},                                                                                       \
    {                                                                                              \
        "select", "ROW [COLUMN]", "/", NULL, "go to a row by its name", view_select,               \
            COMPLETE_STATES                                                                        \
    }

#define TEACHING_COMMANDS                                                                          \
    {"why", "[on|off]", "w", "why", "show the arithmetic of the selected number", view_why, 0},    \
    {                                                                                              \
        "hide", "[on|off]", "h", "hide", "hide the numbers, for the class to guess", view_hide, 0  \
    }

#define TIME_COMMANDS                                                                              \
    {"step", "[N]", "Right", "higher", "raise the power", view_step, 0},                           \
        {"back", "[N]", "Left", "lower", "lower the power", view_back, 0},                         \
    {                                                                                              \
        "play", "[on|off]", "Space", "play", "keep raising it", view_play, 0                       \
    }
