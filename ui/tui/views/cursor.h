/* The commands that all views have. */
#pragma once

#include "tui/views/view.h"

/* Keeps the cursor on a new answer, and goes to what :select asked for meanwhile. */
void view_settle(View *view);

bool view_move(void *self, const char *argument, GError **error);
bool view_select(void *self, const char *argument, GError **error);
bool view_why(void *self, const char *argument, GError **error);
bool view_hide(void *self, const char *argument, GError **error);
bool view_next_section(void *self, const char *argument, GError **error);
bool view_edit(void *self, const char *argument, GError **error);
bool view_map(void *self, const char *argument, GError **error);
bool view_save(void *self, const char *argument, GError **error);

#define CURSOR_KEYS "Up:up Down:down "
#define CURSOR_FAR_KEYS "PgUp:page-up PgDn:page-down Home:first End:last"
#define SIDEWAYS_ARROWS "Left:left Right:right"
#define SIDEWAYS_TABS "Tab:next"

/* Rows for a view's command table. `sideways` are the keys that change the column. */
/* clang-format off */
#define VIEW_COMMANDS(sideways)                                                                    \
    {"cursor", "up|down|left|right", CURSOR_KEYS sideways, "select", "move the cursor",            \
     view_move, 0},                                                                                \
    {"jump", "first|last|page-up|page-down", CURSOR_FAR_KEYS, NULL, "move it further", view_move,  \
     0},                                                                                           \
    {"select", "ROW [COLUMN]", "/", NULL, "go to a row by its name", view_select,                  \
     COMPLETE_STATES},                                                                             \
    {"why", "[on|off|all]", "w:next", "why", "show the arithmetic; twice, the whole solution",     \
     view_why, 0},                                                                                 \
    {"hide", "[on|off]", "h", "hide", "hide the numbers, for the class to guess", view_hide, 0},   \
    {"saveresult", "FILE", "e", "export", "write it as .csv, .md, .tex, .json, .svg or text",      \
     view_save, COMMAND_WRITES | COMPLETE_FILES},                                                  \
    {"map", "[on|off|left|right|up|down]", "m S-Left:left S-Right:right S-Up:up S-Down:down",      \
     NULL, "show or hide the map, or select on it", view_map, 0},                                  \
    {"options", NULL, "i", "options", "change the question at the prompt", view_edit, 0},          \
    {"table", NULL, "t", NULL, "show the next table, if there are several", view_next_section, 0}
/* clang-format on */
