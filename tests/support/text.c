#include "support/text.h"

#include "base/random.h"

TextSettings settings_with(unsigned order, Unit unit, Smoothing smoothing)
{
    TextSettings settings = text_settings_default();
    settings.order = order;
    settings.unit = unit;
    settings.smoothing = smoothing;
    return settings;
}

TextModel *model_of(const char *text, TextSettings settings)
{
    TextModel *model = text_model_new(&settings);
    g_assert_true(text_model_add(model, "test.txt", span_of(text), 1, NULL));
    g_assert_true(text_model_train(model, NULL, NULL));
    return model;
}

Estimator *estimator_of(const char *text, TextSettings settings)
{
    g_autoptr(TextModel) model = model_of(text, settings);
    return estimator_new(model, &settings, NULL);
}

char *made_up_text(uint64_t seed, size_t lines, uint32_t vocabulary)
{
    Random random = random_seeded(seed, 0);
    GString *text = g_string_new("");
    for (size_t line = 0; line < lines; line++) {
        for (uint32_t words = 1 + random_below(&random, 9); words > 0; words--) {
            uint32_t bound = 1 + random_below(&random, 1 + random_below(&random, vocabulary));
            g_string_append_printf(text, "w%u%c", random_below(&random, bound),
                                   words > 1 ? ' ' : '\n');
        }
    }
    return g_string_free(text, false);
}
