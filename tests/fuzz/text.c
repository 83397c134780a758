/* Any text as a source, and its first bytes as the words typed. */
#include "support/exercise_model.h"
#include "text/soundness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    TextSettings settings = text_settings_default();
    settings.order = data[0] % 4;
    settings.unit = data[0] / 4 % 2;
    settings.split = data[0] / 8 % 3;
    g_autofree char *raw = g_strndup((const char *)data + 1, size - 1);
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    g_autofree char *words = g_utf8_make_valid(text, (gssize)MIN(strlen(text), 30));
    g_autoptr(TextModel) model = text_model_new(&settings);
    if (text_model_add(model, "text", span_of(text), 1, NULL) &&
        text_model_train(model, NULL, NULL)) {
        g_assert_true(text_model_is_sound(model));
        exercise_model(model, words);
    }
    return 0;
}
