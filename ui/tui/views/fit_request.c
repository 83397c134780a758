#include "tui/views/fit_request.h"

#include "tui/app.h"

FitRequest *fit_request_parse(const char *argument, GError **error)
{
    g_autoptr(FitRequest) request = g_new0(FitRequest, 1);
    request->epsilon = FRACTION(0, 1);
    const GOptionEntry entries[] = {
        FIT_OPTIONS(request->options),
        OPTION_FLAG("orders", 0, &request->orders, ""),
        OPTION_FLAG("drift", 0, &request->orders, ""),
        OPTION_FLAG("intervals", 0, &request->intervals, ""),
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autofree char *line = g_strconcat("fit ", argument, NULL);
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, NULL))
        return fail_null(error, ERROR_USAGE, "A quotation mark is not closed.");
    if (!g_option_context_parse_strv(context, &words, error) ||
        !fit_options_read(&request->options, &request->order, &request->epsilon, error))
        return NULL;
    if (g_strv_length(words) != 2)
        return fail_null(error, ERROR_USAGE,
                         "Name one file or example, as in :fit moods --order 2");
    request->path = typed_source(words[1]);
    return g_steal_pointer(&request);
}

void fit_request_free(FitRequest *request)
{
    if (!request)
        return;
    g_free(request->path);
    g_free(request->options.order);
    g_free(request->options.epsilon);
    sequence_options_clear(&request->options.data);
    fmpq_clear(&request->epsilon);
    g_free(request);
}

Sequences *fit_request_read(const FitRequest *request, const char *encoding, Progress *progress,
                            GError **error)
{
    const char *path = request->path;
    return read_sequences(&path, 1, encoding, &request->options.data, progress, error);
}
