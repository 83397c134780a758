#include "cli/watcher.h"

#include "base/display.h"

#include <stdio.h>
#include <unistd.h>

#define QUIET_MICROSECONDS 400000 /* quick work shows no bar */
#define FRAME_MICROSECONDS 100000
#define WIPE_LINE "\r\033[K"

struct Watcher {
    Progress *progress;
    GAsyncQueue *stop;
    GThread *thread;
};

void print_message(const char *text)
{
    g_autoptr(GString) line = g_string_new("markovlab: ");
    display_append_lines(line, text);
    fprintf(stderr, "%s\n", line->str);
}

static void print_notices(Progress *progress)
{
    for (char *notice; (notice = progress_take_notice(progress)); g_free(notice))
        print_message(notice);
}

static gpointer draw_bar(gpointer data)
{
    static const char full[] = "##############################";
    const int width = sizeof full - 1;
    Watcher *watcher = data;
    bool drawn = false;
    for (guint64 wait = QUIET_MICROSECONDS; !g_async_queue_timeout_pop(watcher->stop, wait);
         wait = FRAME_MICROSECONDS) {
        const char *stage = progress_stage(watcher->progress);
        double done = progress_done(watcher->progress);
        if (!stage)
            continue;
        fputs(WIPE_LINE, stderr);
        print_notices(watcher->progress);
        fprintf(stderr, "%s [%-*.*s] %3.0f %%\r", stage, width, (int)(done * width), full,
                100 * done);
        drawn = true;
    }
    if (drawn)
        fputs(WIPE_LINE, stderr);
    return NULL;
}

Watcher *watcher_start(Progress *progress)
{
    Watcher *watcher = g_new0(Watcher, 1);
    watcher->progress = progress;
    watcher->stop = g_async_queue_new();
    if (isatty(STDERR_FILENO))
        watcher->thread = g_thread_new("progress", draw_bar, watcher);
    return watcher;
}

void watcher_stop(Watcher *watcher)
{
    if (watcher->thread) {
        g_async_queue_push(watcher->stop, watcher);
        g_thread_join(watcher->thread);
    }
    print_notices(watcher->progress);
    g_async_queue_unref(watcher->stop);
    g_free(watcher);
}
