#include "questions/text/source.h"

#include "base/argument.h"
#include "base/list.h"
#include "format/text/text_source.h"

const Parameter text_parameters[] = {
    OPTION(TEXT, "order", "N", "How many tokens are remembered, 0 to 8 (2)"),
    OPTION(TEXT, "unit", "word|letter", "What a token is (word)"),
    OPTION(TEXT, "smoothing", "none|add|kneser-ney", "How unseen tokens get a chance"),
    OPTION(TEXT, "epsilon", "E", "Smooth by adding E to every count (1 for add)"),
    OPTION(TEXT, "split", "auto|lines|sentences", "What one sequence is (auto)"),
    OPTION(TEXT, "column", "NAME", "Read this column of a table, a sequence a cell"),
    OPTION(TEXT, "weights", "W,W...", "What a word of each source counts as"),
    OPTION(TEXT, "language", "CODE", "Use a shipped language's word pairs as SOURCE"),
    {0},
};

bool text_input_settings(const Inquiry *inquiry, Smoothing smoothing, TextSettings *settings,
                         GError **error)
{
    static const char *const names[SETTING_COUNT] = {"--order", "--unit", "--split", "--epsilon",
                                                     "--smoothing"};
    *settings = text_settings_default();
    settings->smoothing = smoothing;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (!text_settings_choose(settings, setting, names[setting],
                                  arguments_text(inquiry->arguments, names[setting] + 2), error))
            return false;
    return !arguments_have(inquiry->arguments, "epsilon") || settings->smoothing == SMOOTHING_ADD ||
           fail(error, ERROR_USAGE, "--epsilon belongs to --smoothing add. Drop one of them.");
}

static double *read_weights(const char *weights, size_t count, GError **error)
{
    g_auto(GStrv) texts = list_split(weights, LIST_OF_NUMBERS);
    if (g_strv_length(texts) != count)
        return fail_null(error, ERROR_USAGE,
                         "--weights needs one number for each source, so %zu, with commas between.",
                         count);
    g_autofree double *numbers = g_new0(double, count + 1);
    for (size_t i = 0; i < count; i++)
        if (!argument_real("--weights", texts[i], TEXT_MIN_WEIGHT, TEXT_MAX_WEIGHT, &numbers[i],
                           error))
            return NULL;
    return g_steal_pointer(&numbers);
}

TextModel *text_input_model(Inquiry *inquiry, const char *const *paths, size_t count,
                            TextSettings *settings, GError **error)
{
    const char *language = arguments_text(inquiry->arguments, "language");
    const char *weights = arguments_text(inquiry->arguments, "weights");
    if ((count > 0) == (language != NULL))
        return fail_null(error, ERROR_USAGE,
                         "Name one kind of source: texts, a saved model, --example or --language. "
                         "See markovlab %s --help.",
                         inquiry->question->name);
    g_autofree double *numbers = weights ? read_weights(weights, count, error) : NULL;
    if (weights && !numbers)
        return NULL;
    bool scoring = g_str_equal(inquiry->question->name, "score"); /* its FILE may be the table */
    TextSource source = {paths,
                         count,
                         numbers,
                         language,
                         inquiry->encoding,
                         arguments_text(inquiry->arguments, "column"),
                         scoring};
    return text_source_open(&source, settings, inquiry->progress, error);
}

Estimator *text_input_estimator(Inquiry *inquiry, const char *const *paths, size_t count,
                                Smoothing smoothing, GError **error)
{
    TextSettings settings;
    if (!text_input_settings(inquiry, smoothing, &settings, error))
        return NULL;
    g_autoptr(TextModel) model = text_input_model(inquiry, paths, count, &settings, error);
    return model ? estimator_new(model, &settings, error) : NULL;
}

bool text_input_check(const char *words, GError **error)
{
    return !words || g_utf8_validate(words, -1, NULL) ||
           fail(error, ERROR_INPUT, "The words that were given are not UTF-8. Type them as UTF-8.");
}
