#include "text/generate.h"
#include "base/argument.h"
#include "cli/text_input.h"

#define MAX_LINES 100000000

static char *lines, *begin, *contain, *min_length, *max_length, *max_copy, *temperature;
static gboolean novel;

static const GOptionEntry options[] = {
    OPTION_TEXT("lines", 'n', &lines, "LINES", "How many lines to write (10)"),
    OPTION_TEXT("begin", 0, &begin, "WORDS", "Start each line with these words"),
    OPTION_TEXT("contain", 0, &contain, "WORDS", "Have this word or phrase in each line"),
    OPTION_TEXT("min-length", 0, &min_length, "N", "At least N tokens a line"),
    OPTION_TEXT("max-length", 0, &max_length, "N", "At most N tokens a line"),
    OPTION_TEXT("max-copy", 0, &max_copy, "N", "Copy at most N tokens in a row from the source"),
    OPTION_FLAG("novel", 0, &novel, "Never repeat a whole line of the source"),
    OPTION_TEXT("temperature", 0, &temperature, "T", "Below 1 is tamer, above 1 wilder"),
    G_OPTION_ENTRY_NULL,
};

static bool read_length(const char *what, const char *text, size_t *length, GError **error)
{
    guint64 value = 0;
    bool valid = argument_count(what, text, 1, GENERATE_MAX_TOKENS, &value, error);
    *length = value;
    return valid;
}

static bool read_wishes(Wishes *wishes, guint64 seed, GError **error)
{
    *wishes = (Wishes){
        .begin = begin, .contain = contain, .novel = novel, .temperature = 1, .seed = seed};
    return text_input_check(begin, error) && text_input_check(contain, error) &&
           read_length("--min-length", min_length, &wishes->min_length, error) &&
           read_length("--max-length", max_length, &wishes->max_length, error) &&
           read_length("--max-copy", max_copy, &wishes->max_copy, error) &&
           argument_real("--temperature", temperature, 0, GENERATE_MAX_TEMPERATURE,
                         &wishes->temperature, error);
}

static bool run(const Invocation *invocation, GError **error)
{
    guint64 count = 10;
    Wishes wishes;
    if (!argument_count("-n", lines, 0, MAX_LINES, &count, error) ||
        !read_wishes(&wishes, invocation->seed, error))
        return false;
    g_autoptr(Estimator) estimator = text_input_estimator(
        invocation, invocation->arguments, invocation->argument_count, SMOOTHING_NONE, error);
    g_autoptr(Generator) generator =
        estimator ? generator_new(estimator, &wishes, invocation->progress, error) : NULL;
    if (!generator)
        return false;
    Report *report = invocation->report;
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

const Subcommand generate_subcommand = {
    .name = "generate",
    .arguments = "SOURCE...",
    .summary = "Write new lines in the manner of a text",
    .description = "A SOURCE is a text, a folder or a saved model. The default is no smoothing.\n"
                   "  markovlab generate --example lyrics -n 4 --novel\n"
                   "  markovlab generate novel.txt --contain moon --max-copy 6 --max-length 20\n",
    .max_arguments = ANY_NUMBER,
    .flags = TAKES_EXAMPLE | TAKES_SEED,
    .options = {options, text_input_options},
    .run = run,
};
