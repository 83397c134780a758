#include "tui/shell/state.h"

#include "base/file.h"
#include "base/shipped.h"
#include "format/lesson.h"

#include <stdio.h>

#define HEAD_BYTES (1 << 16)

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

typedef enum {
    KIND_CHAIN,
    KIND_TEXT,
    KIND_CIPHER,
    KIND_LESSON,
} FileKind;

static FileKind kind_of_example(const char *path)
{
    g_autoptr(GPtrArray) examples = shipped_examples();
    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        if (g_str_equal(example->path, path))
            return g_str_equal(example->kind, "message")  ? KIND_CIPHER
                   : g_str_equal(example->kind, "lesson") ? KIND_LESSON
                   : g_str_has_suffix(path, ".txt")       ? KIND_TEXT
                                                          : KIND_CHAIN;
    }
    return KIND_CHAIN;
}

/* By the header, else the extension, else whether it reads as a chain. */
static FileKind kind_of_file(const App *app, const char *path)
{
    static const char *const chain_extensions[] = {".chain", ".csv", ".tsv", ".mtx", ".tex", NULL};
    if (g_str_has_prefix(path, SHIPPED_PREFIX))
        return kind_of_example(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return KIND_TEXT;
    g_autofree char *head = g_malloc0(HEAD_BYTES + 1);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return KIND_CHAIN; /* its reader says what is wrong */
    G_GNUC_UNUSED size_t length = fread(head, 1, HEAD_BYTES, file);
    fclose(file);
    const char *first = head + (g_str_has_prefix(head, "\xef\xbb\xbf") ? 3 : 0);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *extension = strrchr(lower, '.') ? strrchr(lower, '.') : "";
    if (g_str_has_prefix(first, LESSON_HEADER) || g_str_equal(extension, ".lesson"))
        return KIND_LESSON;
    if (g_str_has_prefix(first, "markovlab model"))
        return KIND_TEXT;
    if (g_str_has_prefix(first, "markovlab chain") || g_strv_contains(chain_extensions, extension))
        return KIND_CHAIN;
    if (g_str_equal(extension, ".cipher"))
        return KIND_CIPHER;
    g_autoptr(GBytes) text = file_read_text(path, app->settings.encoding, NULL);
    return text && reads_as_chain(g_bytes_get_data(text, NULL), g_bytes_get_size(text)) ? KIND_CHAIN
                                                                                        : KIND_TEXT;
}

bool app_open(App *app, const char *path, PaneId pane, bool at_start, GError **error)
{
    if (pane == PANE_COUNT) {
        FileKind kind = kind_of_file(app, path);
        if (kind == KIND_LESSON)
            return app_start_lesson(app, path, error);
        pane = kind == KIND_CIPHER             ? PANE_CIPHER
               : kind == KIND_TEXT             ? PANE_TEXT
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
