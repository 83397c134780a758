#include "text/generate.h"
#include "questions/text/source.h"

#define MAX_LINES 100000000

static const Parameter parameters[] = {
    OPTION(COUNT, "lines", "LINES", "How many lines to write", .letter = 'n', .fallback = "10",
           .max = MAX_LINES),
    OPTION(TEXT, "begin", "WORDS", "Start each line with these words"),
    OPTION(TEXT, "contain", "WORDS", "Have this word or phrase in each line"),
    OPTION(COUNT, "min-length", "N", "At least N tokens a line", .min = 1,
           .max = GENERATE_MAX_TOKENS),
    OPTION(COUNT, "max-length", "N", "At most N tokens a line", .min = 1,
           .max = GENERATE_MAX_TOKENS),
    OPTION(COUNT, "max-copy", "N", "Copy at most N tokens in a row from the source", .min = 1,
           .max = GENERATE_MAX_TOKENS),
    FLAG("novel", "Never repeat a whole line of the source"),
    OPTION(NUMBER, "temperature", "T", "Below 1 is tamer, above 1 wilder", .fallback = "1",
           .high = GENERATE_MAX_TEMPERATURE),
    {0},
};

static bool ask(Inquiry *inquiry, GError **error)
{
    const Arguments *arguments = inquiry->arguments;
    guint64 count = arguments_count(arguments, "lines");
    Wishes wishes = {.begin = arguments_text(arguments, "begin"),
                     .contain = arguments_text(arguments, "contain"),
                     .min_length = arguments_count(arguments, "min-length"),
                     .max_length = arguments_count(arguments, "max-length"),
                     .max_copy = arguments_count(arguments, "max-copy"),
                     .novel = arguments_have(arguments, "novel"),
                     .temperature = arguments_real(arguments, "temperature"),
                     .seed = inquiry->seed};
    if (!text_input_check(wishes.begin, error) || !text_input_check(wishes.contain, error))
        return false;
    g_autoptr(Estimator) estimator = text_input_estimator(
        inquiry, inquiry->operands, inquiry->operand_count, SMOOTHING_NONE, error);
    g_autoptr(Generator) generator =
        estimator ? generator_new(estimator, &wishes, inquiry->progress, error) : NULL;
    if (!generator)
        return false;
    Report *report = inquiry->report;
    report_begin_list(report, "lines", NULL);
    for (guint64 i = 0; i < count && !report_has_failed(report); i++) {
        const char *line = generator_next(generator, error);
        if (!line)
            return false;
        report_text(report, "", NULL, line);
        report_document(report, line, strlen(line));
        report_document(report, "\n", 1);
    }
    report_end(report);
    return true;
}

const Question generate_question = {
    .name = "generate",
    .operands = "SOURCE...",
    .summary = "write new lines in the manner of a text",
    .description = "A SOURCE is a text, a folder or a saved model. The default is no smoothing.\n"
                   "  markovlab generate --example lyrics -n 4 --novel\n"
                   "  markovlab generate novel.txt --contain moon --max-copy 6 --max-length 20\n",
    .max_operands = ANY_NUMBER,
    .input = INPUT_FILES,
    .flags = TAKES_SEED | GIVES_TEXT,
    .parameters = parameters,
    .shared = text_parameters,
    .ask = ask,
};
