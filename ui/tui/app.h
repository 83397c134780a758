/* The screen as a whole, as panes see it. */
#pragma once

#include "options/typed.h"
#include "tui/job.h"

typedef struct Document Document;

/* From the command line. Texts are NULL where not given. */
typedef struct {
    const char *encoding;
    const char *corpus, *language;
    guint64 seed;
    bool seed_given; /* else a pane uses a fixed seed of its own choice */
} Settings;

const Settings *app_settings(const App *app);

/* The chain that Graph and Evolve show. */
Document *app_document(App *app);

/* These replace the status line until the next key. A long text takes more lines. */
void app_say(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
void app_complain(App *app, const GError *error);

/* The same, but if the error has remedies the user picks one, and `line` runs again with it. */
void app_ask_remedy(App *app, const GError *error, const char *line);

/* Runs a line as if typed at the prompt. */
bool app_run(App *app, const char *line, GError **error);

/* Opens the prompt with `text` typed. */
void app_prompt(App *app, const char *text);

/* Asks on the status line, and runs `command` if the answer is y. */
void app_confirm(App *app, const char *question, const char *command);

PaneId app_active_pane(const App *app);

/* Whether the user has given the pane the whole screen, with z. */
bool app_is_zoomed(const App *app, PaneId pane);

/* Switches pane, and closes any view. */
void app_show_pane(App *app, PaneId pane);

/* Covers the active pane, in place of any other view, and takes `self`. */
void app_show_view(App *app, const PaneType *type, void *self);
void app_close_view(App *app);

/* The state of the open view if it is of this type, else NULL. */
void *app_view(const App *app, const PaneType *type);

/* The slot for a job that writes a result to a file. Quitting waits for it. */
Job **app_writing(App *app);
