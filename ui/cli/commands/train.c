#include "cli/text_input.h"
#include "format/text/text_source.h"

#include <glib/gstdio.h>

static gboolean arpa;

static const GOptionEntry options[] = {
    OPTION_FLAG("arpa", 0, &arpa, "Write the ARPA format, as a name ending in .arpa does"),
    G_OPTION_ENTRY_NULL,
};

static bool overwrites_source(const Invocation *invocation)
{
    GStatBuf output, source;
    if (g_stat(invocation->output_path, &output) != 0)
        return false;
    for (size_t i = 0; i < invocation->argument_count; i++)
        if (g_stat(invocation->arguments[i], &source) == 0 && source.st_dev == output.st_dev &&
            source.st_ino == output.st_ino)
            return true;
    return false;
}

static bool run(const Invocation *invocation, GError **error)
{
    const char *path = invocation->output_path;
    if (!path)
        return fail(error, ERROR_USAGE, "Name the file to save the model in, as in -o my.model.");
    if (overwrites_source(invocation))
        return fail(error, ERROR_USAGE, "%s is also a source. Save the model under another name.",
                    path);
    TextSettings settings;
    if (!text_input_settings(SMOOTHING_NONE, &settings, error))
        return false;
    g_autoptr(TextModel) model = text_input_model(invocation, invocation->arguments,
                                                  invocation->argument_count, &settings, error);
    if (!model || !text_source_save(model, &settings, path, arpa, invocation->progress, error))
        return false;
    TextSize size = text_model_size(model);
    report_count(invocation->report, "sequences", "sequences", size.sequences);
    report_count(invocation->report, "tokens", "tokens", size.tokens);
    report_count(invocation->report, "vocabulary", "vocabulary", size.vocabulary);
    return true;
}

const Subcommand train_subcommand = {
    .name = "train",
    .arguments = "TEXT... -o MODEL",
    .summary = "Learn a text model and save it",
    .description = "A TEXT is a file or a folder. generate, predict and score take the model in\n"
                   "place of the texts, and use the smoothing that was chosen here, if any.\n"
                   "  markovlab train novels/ --order 3 -o novels.model\n"
                   "  markovlab train mine.txt theirs.txt --weights 5,1 -o mixed.arpa\n",
    .max_arguments = ANY_NUMBER,
    .flags = TAKES_EXAMPLE | WRITES_OUTPUT_ITSELF,
    .options = {text_input_options, options},
    .run = run,
};
