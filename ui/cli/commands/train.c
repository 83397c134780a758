#include "base/file.h"
#include "cli/text_input.h"
#include "format/text/text_source.h"

#include <unistd.h>

static gboolean arpa;

static const GOptionEntry options[] = {
    OPTION_FLAG("arpa", 0, &arpa, "Write the ARPA format, as a name ending in .arpa does"),
    G_OPTION_ENTRY_NULL,
};

static bool run(const Invocation *invocation, GError **error)
{
    const char *path = invocation->output_path;
    if (!path)
        return fail(error, ERROR_USAGE, "Name the file to save the model in, as in -o my.model.");
    TextSettings settings;
    if (!text_input_settings(SMOOTHING_NONE, &settings, error))
        return false;
    g_autoptr(TextModel) model = text_input_model(invocation, invocation->arguments,
                                                  invocation->argument_count, &settings, error);
    if (!model || !text_source_save(model, &settings, path, arpa, invocation->progress, error))
        return false;
    if (file_is_open_as(path, STDOUT_FILENO))
        return true; /* the figures would become part of the model */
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
