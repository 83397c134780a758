#include "cli/text_input.h"

#include "base/argument.h"
#include "format/text/text_source.h"

static char *values[SETTING_COUNT], *weights, *language;

const GOptionEntry text_input_options[] = {
    OPTION_TEXT("order", 0, &values[SETTING_ORDER], "N",
                "How many tokens are remembered, 0 to 8 (2)"),
    OPTION_TEXT("unit", 0, &values[SETTING_UNIT], "UNIT", "word (the default) or letter"),
    OPTION_TEXT("smoothing", 0, &values[SETTING_SMOOTHING], "KIND", "none, add or kneser-ney"),
    OPTION_TEXT("epsilon", 0, &values[SETTING_EPSILON], "E",
                "Smooth by adding E to every count (1 for add)"),
    OPTION_TEXT("split", 0, &values[SETTING_SPLIT], "HOW",
                "auto (the default), lines or sentences"),
    OPTION_TEXT("weights", 0, &weights, "W,W...", "What a word of each source counts as"),
    OPTION_TEXT("language", 0, &language, "CODE", "Use a shipped language's word pairs as SOURCE"),
    G_OPTION_ENTRY_NULL,
};

bool text_input_settings(Smoothing smoothing, TextSettings *settings, GError **error)
{
    static const char *const names[SETTING_COUNT] = {"--order", "--unit", "--split", "--epsilon",
                                                     "--smoothing"};
    *settings = text_settings_default();
    settings->smoothing = smoothing;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (!text_settings_choose(settings, setting, names[setting], values[setting], error))
            return false;
    return !values[SETTING_EPSILON] || settings->smoothing == SMOOTHING_ADD ||
           fail(error, ERROR_USAGE, "--epsilon belongs to --smoothing add. Drop one of them.");
}

const char *text_input_language(void)
{
    return language;
}

static double *read_weights(size_t count, GError **error)
{
    g_auto(GStrv) texts = g_strsplit(weights, ",", -1);
    if (g_strv_length(texts) != count)
        return fail_null(error, ERROR_USAGE,
                         "--weights needs one number for each source, so %zu, with commas between.",
                         count);
    g_autofree double *numbers = g_new0(double, count + 1);
    for (size_t i = 0; i < count; i++)
        if (!argument_real("--weights", g_strstrip(texts[i]), TEXT_MIN_WEIGHT, TEXT_MAX_WEIGHT,
                           &numbers[i], error))
            return NULL;
    return g_steal_pointer(&numbers);
}

TextModel *text_input_model(const Invocation *invocation, const char *const *paths, size_t count,
                            TextSettings *settings, GError **error)
{
    if ((count > 0) == (language != NULL))
        return fail_null(error, ERROR_USAGE,
                         "Name one kind of source: texts, a saved model, --example or --language. "
                         "See %s --help.",
                         g_get_prgname());
    g_autofree double *numbers = weights ? read_weights(count, error) : NULL;
    if (weights && !numbers)
        return NULL;
    TextSource source = {paths, count, numbers, language, invocation->encoding};
    return text_source_open(&source, settings, invocation->progress, error);
}

Estimator *text_input_estimator(const Invocation *invocation, const char *const *paths,
                                size_t count, Smoothing smoothing, GError **error)
{
    TextSettings settings;
    if (!text_input_settings(smoothing, &settings, error))
        return NULL;
    g_autoptr(TextModel) model = text_input_model(invocation, paths, count, &settings, error);
    return model ? estimator_new(model, &settings, error) : NULL;
}

bool text_input_check(const char *words, GError **error)
{
    return !words || g_utf8_validate(words, -1, NULL) ||
           fail(error, ERROR_INPUT, "The words that were given are not UTF-8. Type them as UTF-8.");
}
