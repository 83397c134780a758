/* The commands that work in every pane. */
#include "tui/shell/state.h"

#include "base/argument.h"
#include "base/shipped.h"
#include "tui/shell/recovery.h"

const char *const pane_names[] = {"graph", "evolve", "text", "cipher", NULL};

static bool switch_pane(void *self, const char *argument, GError **error)
{
    guint pane = 0;
    if (!argument_choice(":pane", argument, pane_names, &pane, error))
        return false;
    app_show_pane(self, pane);
    return true;
}

static bool open_prompt(void *self, G_GNUC_UNUSED const char *argument,
                        G_GNUC_UNUSED GError **error)
{
    app_prompt(self, "");
    return true;
}

static bool toggle_help(void *self, G_GNUC_UNUSED const char *argument,
                        G_GNUC_UNUSED GError **error)
{
    App *app = self;
    if (app->help.self)
        app_close_layer(app, &app->help);
    else
        app_show_help(app);
    return true;
}

static bool escape(void *self, G_GNUC_UNUSED const char *argument, G_GNUC_UNUSED GError **error)
{
    App *app = self;
    if (app->help.self || app->view.self)
        app_close_layer(app, app_top_layer(app));
    else if (jobs_noticeable(app->jobs))
        jobs_cancel(app->jobs);
    return true;
}

static bool open_file(void *self, const char *argument, GError **error)
{
    return app_open_typed(self, argument, error);
}

static bool open_example(void *self, const char *argument, GError **error)
{
    g_autofree char *path = shipped_example_path(argument, error);
    return path && app_open(self, path, NULL, PANE_COUNT, false, error);
}

static bool lesson(void *self, const char *argument, GError **error)
{
    App *app = self;
    if (argument) {
        g_autofree char *shipped = shipped_example_path(argument, NULL);
        g_autofree char *path = typed_path(argument);
        return app_start_lesson(app, shipped ? shipped : path, error);
    }
    if (app->player)
        player_toggle(app->player);
    else
        app_prompt(app, "lesson ");
    return true;
}

static bool tour(void *self, G_GNUC_UNUSED const char *argument, GError **error)
{
    return lesson(self, "tour", error);
}

static bool slide(void *self, const char *argument, GError **error)
{
    App *app = self;
    if (!app->player)
        return fail(error, ERROR_USAGE, "No lesson is open. L chooses one, and T starts the tour.");
    if (g_str_equal(argument, "next") || g_str_equal(argument, "previous")) {
        player_turn(app->player, *argument == 'n' ? 1 : -1);
        return true;
    }
    return player_go(app->player, argument, error);
}

static bool recover(void *self, const char *argument, GError **error)
{
    static const char *const choices[] = {"drop", NULL};
    App *app = self;
    guint choice;
    g_autofree char *copy = recovery_find();
    if (!argument_choice(":recover", argument, choices, &choice, error))
        return false;
    if (!copy)
        return fail(error, ERROR_INPUT, "No unsaved work was left behind.");
    if (argument) {
        recovery_remove(copy);
        app_say(app, "Dropped the unsaved work.");
        return true;
    }
    app_show_pane(app, PANE_GRAPH);
    if (!document_recover(app->document, copy, error))
        return false;
    app_say(app, "Recovered %s. It is not saved yet: Ctrl-S saves it.", app->document->name);
    return true;
}

static bool quit_now(void *self, G_GNUC_UNUSED const char *argument, G_GNUC_UNUSED GError **error)
{
    App *app = self;
    document_abandon(app->document);
    app->quitting = true;
    return true;
}

void app_quit(App *app)
{
    static const char *const ways[] = {" (u leads back to it)", "", " (U leads to it)"};
    int direction;
    const char *unsaved = document_unsaved_name(app->document, &direction);
    if (app_is_writing(app)) {
        app_say(app, "Quitting once the file is written. Any key stays.");
        app->quit_waits = true;
    } else if (unsaved) {
        g_autofree char *question = g_strdup_printf("%s has unsaved changes%s. Quit and lose them?",
                                                    unsaved, ways[direction + 1]);
        app_confirm(app, question, "quit!");
    } else {
        app->quitting = true;
    }
}

static bool quit(void *self, G_GNUC_UNUSED const char *argument, G_GNUC_UNUSED GError **error)
{
    app_quit(self);
    return true;
}

const Command general_commands[] = {
    {"command", NULL, ":", "command", "type a command; Tab completes it", open_prompt,
     COMMAND_NOT_IN_LESSON},
    {"pane", "graph|evolve|text|cipher", "1:graph 2:evolve 3:text 4:cipher", NULL, "switch pane",
     switch_pane, 0},
    {"open e", "FILE", "o", "open", "open a chain, a text, a message or a lesson", open_file,
     COMPLETE_FILES},
    {"example", "NAME", "O", NULL, "open a shipped example; Tab lists them", open_example,
     COMPLETE_EXAMPLES},
    {"tour", NULL, "T", NULL, "take a two-minute tour", tour, COMMAND_NOT_IN_LESSON},
    {"lesson", "[NAME|FILE]", "L", NULL, "start a lesson; leave it, or come back", lesson,
     COMMAND_NOT_IN_LESSON | COMPLETE_EXAMPLES | COMPLETE_FILES},
    {"slide", "next|previous|N", "PgDn:next PgUp:previous", NULL, "move through the lesson", slide,
     COMMAND_NOT_IN_LESSON},
    {"recover", "[drop]", NULL, NULL, "open the work that a killed run left", recover,
     COMMAND_NOT_IN_LESSON},
    {"close", NULL, "Esc", NULL, "close a view, or cancel long work", escape, 0},
    {"help", NULL, "? F1", NULL, "show or hide this help", toggle_help, 0},
    {"quit q exit", NULL, "q", "quit", "quit; asks first if work is unsaved", quit,
     COMMAND_NOT_IN_LESSON},
    {"quit! q!", NULL, NULL, NULL, "quit, and drop unsaved work", quit_now, COMMAND_NOT_IN_LESSON},
    {0},
};
