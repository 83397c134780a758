#include "tui/shell/state.h"

#include "base/file.h"
#include "base/shipped.h"
#include "format/lesson.h"

typedef struct {
    char *path;
    ReadOptions options;
    Draft *draft;
} Reading;

static void reading_free(gpointer data)
{
    Reading *reading = data;
    g_clear_pointer(&reading->draft, draft_free);
    g_free(reading->path);
    g_free(reading);
}

static bool read_file(void *data, Progress *progress, GError **error)
{
    Reading *reading = data;
    reading->draft = read_draft(reading->path, &reading->options, progress, error);
    return reading->draft;
}

static void file_was_read(void *owner, void *data, const GError *error)
{
    App *app = owner;
    Reading *reading = data;
    if (error)
        app_complain(app, error);
    else
        document_take_file(app->document, g_steal_pointer(&reading->draft), reading->path);
}

static bool open_chain(App *app, const char *path, bool at_start, GError **error)
{
    static const JobType type = {LANE_DISK, read_file, file_was_read, reading_free};
    if (!at_start && !g_str_has_prefix(path, SHIPPED_PREFIX)) {
        Reading reading = {g_strdup(path), {.encoding = app->settings.encoding}, NULL};
        job_start(app, document_arrival(app->document), &type, app,
                  g_memdup2(&reading, sizeof reading));
        return true;
    }
    g_autoptr(Progress) progress = progress_new();
    Draft *draft = read_draft(path, at_start ? &app->read_options : NULL, progress, error);
    if (!draft)
        return false;
    job_drop(document_arrival(app->document));
    document_take_file(app->document, draft, path);
    app_add_notices(app, progress);
    if (at_start)
        document_forget_past(app->document);
    return true;
}

bool app_open(App *app, const char *path, PaneId pane, bool at_start, GError **error)
{
    if (pane == PANE_COUNT) {
        FileKind kind = file_kind(path, app->settings.encoding);
        if (kind == FILE_LESSON)
            return app_start_lesson(app, path, error);
        pane = kind == FILE_CIPHER             ? PANE_CIPHER
               : kind != FILE_CHAIN            ? PANE_TEXT
               : pane_shows_chain(app->active) ? app->active
                                               : PANE_GRAPH;
    }
    const Layer *layer = pane_shows_chain(pane) ? NULL : app_pane(app, pane);
    if (!(layer ? layer->type->open(layer->self, path, error)
                : open_chain(app, path, at_start, error)))
        return false;
    app_show_pane(app, pane);
    return true;
}

bool app_start_lesson(App *app, const char *path, GError **error)
{
    if (app_lesson_speaks(app))
        return fail(error, ERROR_INPUT, "A lesson cannot start another.");
    Lesson *lesson = lesson_read(path, app->settings.encoding, error);
    if (!lesson)
        return false;
    g_clear_pointer(&app->player, player_free);
    app->player = player_new(app, lesson);
    return true;
}
