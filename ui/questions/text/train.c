#include "base/file.h"
#include "format/text/text_source.h"
#include "questions/text/source.h"

#include <unistd.h>

static const Parameter parameters[] = {
    FLAG("arpa", "Write the ARPA format, as a name ending in .arpa does"),
    {0},
};

static bool ask(Inquiry *inquiry, GError **error)
{
    const char *path = inquiry->output_path;
    if (!path)
        return fail(error, ERROR_USAGE, "Name the file to save the model in, as in -o my.model.");
    bool arpa = arguments_have(inquiry->arguments, "arpa");
    TextSettings settings;
    if (!text_input_settings(inquiry, SMOOTHING_NONE, &settings, error))
        return false;
    g_autoptr(TextModel) model =
        text_input_model(inquiry, inquiry->operands, inquiry->operand_count, &settings, error);
    if (!model || !text_source_save(model, &settings, path, arpa, inquiry->progress, error))
        return false;
    if (file_is_open_as(path, STDOUT_FILENO))
        return true; /* the figures would become part of the model */
    TextSize size = text_model_size(model);
    report_count(inquiry->report, "sequences", "sequences", size.sequences);
    report_count(inquiry->report, "tokens", "tokens", size.tokens);
    report_count(inquiry->report, "vocabulary", "vocabulary", size.vocabulary);
    return true;
}

const Question train_question = {
    .name = "train",
    .operands = "TEXT... -o MODEL",
    .summary = "learn a text model and save it",
    .description = "A TEXT is a file or a folder. generate, predict and score take the model in\n"
                   "place of the texts, and use the smoothing that was chosen here, if any.\n"
                   "  markovlab train novels/ --order 3 -o novels.model\n"
                   "  markovlab train mine.txt theirs.txt --weights 5,1 -o mixed.arpa\n",
    .max_operands = ANY_NUMBER,
    .input = INPUT_FILES,
    .flags = WRITES_OUTPUT_ITSELF,
    .parameters = parameters,
    .shared = text_parameters,
    .ask = ask,
};
