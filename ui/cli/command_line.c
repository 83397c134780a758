#include "cli/command_line.h"

#include "base/display.h"
#include "base/memory.h"
#include "cli/watcher.h"
#include "questions/inquiry.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static bool print(const GString *text, GError **error)
{
    g_autoptr(GString) safe = isatty(STDOUT_FILENO) ? g_string_new(NULL) : NULL;
    if (safe) {
        display_append_lines(safe, text->str);
        text = safe;
    }
    return (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0) ||
           fail(error, ERROR_INPUT, "Cannot write the output: %s. It is not complete.",
                g_strerror(errno));
}

bool command_line_run(const Question *question, const char *const *words, GError **error)
{
    g_autofree char *command = g_strconcat("markovlab ", question->name, NULL);
    Arguments *arguments =
        arguments_parse(question_parameters(question, true), words, command, error);
    if (!arguments)
        return false;
    if (question_reads_chain(question))
        memory_reuse_freed();
    g_autoptr(Inquiry) inquiry = inquiry_new(question, arguments);
    g_autoptr(Progress) progress = progress_new();
    inquiry->print = print;
    inquiry->seed = g_random_int();
    Watcher *watcher = watcher_start(progress);
    bool done = inquiry_answer(inquiry, progress, error);
    watcher_stop(watcher);
    return done && report_finish(inquiry->report, error);
}
