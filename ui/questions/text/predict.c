#include "text/predict.h"
#include "questions/text/source.h"
#include "text/fractions.h"

static const Parameter parameters[] = {
    OPTION(COUNT, "top", "K", "How many to list; 0 lists all that are possible", .fallback = "10",
           .max = G_MAXUINT32),
    FLAG("complete", "The last word is half typed: list its completions"),
    {0},
};

static void report_choice(Report *report, const Estimator *estimator, Context context, Token token)
{
    Span spelling = predict_spelling(estimator, context, token);
    g_autofree char *text = g_strndup(spelling.begin, span_size(spelling));
    if (token == TOKEN_END)
        report_null(report, "token", NULL);
    else
        report_text(report, "token", NULL, text);
    report_text(report, NULL, "next",
                token == TOKEN_END       ? "(end)"
                : token == TOKEN_UNKNOWN ? "(unknown)"
                : *text == ' '           ? "(space)"
                                         : text);
}

static bool ask(Inquiry *inquiry, GError **error)
{
    size_t sources = inquiry->operand_count - 1;
    const char *words = inquiry->operands[sources];
    guint64 count = arguments_count(inquiry->arguments, "top");
    bool complete = arguments_have(inquiry->arguments, "complete");
    if (sources == 0 && !arguments_have(inquiry->arguments, "language"))
        return fail(error, ERROR_USAGE,
                    "Give a source and then the words so far, or \"\" for the first word.");
    if (!text_input_check(words, error))
        return false;
    g_autoptr(Estimator) estimator =
        text_input_estimator(inquiry, inquiry->operands, sources, SMOOTHING_NONE, error);
    if (!estimator)
        return false;
    if (complete && estimator->settings.unit == UNIT_LETTER)
        return fail(error, ERROR_USAGE,
                    "--complete is for word models. Drop it, or --unit letter.");

    const char *prefix = complete ? predict_unfinished(words) : words + strlen(words);
    g_autofree char *whole = g_strndup(words, (size_t)(prefix - words));
    g_autoptr(Line) line = line_new(estimator, whole);
    line_notice_unknown(line, inquiry->progress);
    Context context = line_context(line, line->length);
    g_autoptr(GArray) choices = predict_next(estimator, &context, prefix, count);
    g_autoptr(Values) values = fractions_of_choices(
        estimator, context, (const Choice *)choices->data, choices->len, inquiry->arithmetic);
    if (choices->len == 0)
        progress_notice(inquiry->progress, "No word of the source begins with \"%s\".", prefix);

    Report *report = inquiry->report;
    report_begin_list(report, "next", NULL);
    for (guint i = 0; i < choices->len; i++) {
        report_begin_object(report, "", NULL);
        report_choice(report, estimator, context, g_array_index(choices, Choice, i).token);
        report_value(report, "probability", "probability", values, i);
        report_end(report);
    }
    report_end(report);
    return true;
}

const Question predict_question = {
    .name = "predict",
    .operands = "SOURCE... \"WORDS SO FAR\"",
    .summary = "rank the next word, or complete a half-typed one",
    .description = "A SOURCE is a text, a folder or a saved model. The default is no smoothing.\n"
                   "In JSON the end of the line is the token null.\n"
                   "  markovlab predict --example pets I\n"
                   "  markovlab predict --example pets \"I lo\" --complete\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .input = INPUT_FILES,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .shared = text_parameters,
    .ask = ask,
};
