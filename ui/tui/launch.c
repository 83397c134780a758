#include "tui/launch.h"

#include "base/argument.h"
#include "base/file.h"
#include "tui/shell/loop.h"
#include "tui/shell/recovery.h"
#include "tui/shell/state.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* An offer is only a message, so that it never swallows a key. */
static void make_offers(App *app)
{
    g_autofree char *copy = recovery_find();
    g_autofree char *offered = state_path("tour-offered");
    if (copy) {
        g_autofree char *when = recovery_describe(copy);
        g_autofree char *notices =
            g_strconcat(app->message->str, app->message->len ? " " : "", NULL);
        app_say(app, "%sUnsaved work from %s was kept. :recover opens it; :recover drop drops it.",
                notices, when);
        app->message_style = STYLE_WARNING | STYLE_BOLD;
    } else if (!app->player && !app->message->len && !g_file_test(offered, G_FILE_TEST_EXISTS)) {
        file_write(offered, "", 0, NULL);
        app_say(app, "New here? T starts a two-minute tour.");
        app->message_style = STYLE_WARNING | STYLE_BOLD;
    }
}

/* A pipe can be read only once, and panes read their file again, so it becomes a file first. */
static char *spool(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autofree char *folder = bytes ? g_dir_make_tmp("markovlab-XXXXXX", error) : NULL;
    g_autofree char *copy = folder ? g_build_filename(folder, "input", NULL) : NULL;
    if (!copy || !file_write(copy, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return NULL;
    return g_steal_pointer(&copy);
}

static void remove_spooled(const char *copy)
{
    g_autofree char *folder = g_path_get_dirname(copy);
    g_unlink(copy);
    g_rmdir(folder);
}

static bool is_pipe(const char *path)
{
    GStatBuf status;
    return g_str_equal(path, "-") || (g_stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

static bool run(App *app, const char *path, const Arguments *arguments, PaneId pane, Ending *ending,
                GError **error)
{
    if (pane != PANE_COUNT)
        app_show_pane(app, pane);
    if (path && !app_open(app, path, arguments, pane, true, error)) {
        if (!error_remedies(*error) || !isatty(STDOUT_FILENO))
            return false;
        app_ask_how_to_open(app, *error, path, arguments);
        g_clear_error(error);
    } else if (isatty(STDOUT_FILENO)) {
        make_offers(app);
    }
    if (!loop_run(app, error) || !document_protect(app->document, error))
        return false;
    ending->work_kept = document_unsaved_name(app->document, NULL);
    return true;
}

bool launch_screen(const char *path, const Arguments *arguments, Ending *ending, GError **error)
{
    Settings settings = {.encoding = arguments_text(arguments, "encoding"),
                         .corpus = arguments_text(arguments, "corpus"),
                         .language = arguments_text(arguments, "language"),
                         .seed = arguments_count(arguments, "seed"),
                         .seed_given = arguments_have(arguments, "seed")};
    guint pane = PANE_COUNT;
    if (!argument_choice("--pane", arguments_text(arguments, "pane"), pane_names, &pane, error))
        return false;
    if (pane == PANE_COUNT && (settings.corpus || settings.language))
        pane = PANE_CIPHER;
    g_autofree char *spooled = NULL;
    if (path && is_pipe(path) && !(spooled = spool(path, error)))
        return false;

    App *app = app_new(&settings);
    bool done = run(app, spooled ? spooled : path, arguments, pane, ending, error);
    if (spooled)
        remove_spooled(spooled);
    prompt_save_history(app->prompt);
    ending->still_computing = !jobs_stop(app->jobs);
    if (!ending->still_computing)
        app_free(app);
    return done;
}
