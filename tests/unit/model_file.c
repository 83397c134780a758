#include "format/text/model_file.h"
#include "base/file.h"
#include "support/exercise_model.h"
#include "support/scratch.h"
#include "support/text.h"

#include <math.h>

static GBytes *saved_pets(void)
{
    TextSettings settings = text_settings_default();
    g_autoptr(TextModel) model = model_of("I like dogs\nI like cats\nI love “æbler”\n", settings);
    g_assert_true(model_file_write(model, &settings, scratch_path("pets.model"), NULL));
    return file_read(scratch_path("pets.model"), NULL);
}

static TextModel *read_changed(GBytes *saved, size_t size, size_t at, int bits, bool sealed)
{
    char *data = g_memdup2(g_bytes_get_data(saved, NULL), size);
    if (at < size)
        data[at] = (char)(data[at] ^ bits);
    if (sealed)
        model_file_seal(data, size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    return model_file_read(bytes, "changed", NULL);
}

static void test_any_damage_is_refused(void)
{
    g_autoptr(GBytes) saved = saved_pets();
    size_t size = g_bytes_get_size(saved);
    g_autoptr(TextModel) whole = read_changed(saved, size, 0, 0, false);
    g_assert_cmpuint(text_model_size(whole).tokens, ==, 9);
    for (size_t at = 0; at < size; at++) {
        g_assert_null(read_changed(saved, at, size, 0, false));
        for (int bit = 0; bit < 8; bit++)
            g_assert_null(read_changed(saved, size, at, 1 << bit, false));
    }
}

static void test_forgeries_are_harmless(void)
{
    g_autoptr(GBytes) saved = saved_pets();
    size_t size = g_bytes_get_size(saved), refused = 0;
    for (size_t at = 0; at < size; at++)
        for (int bits = 1; bits < 256; bits = 3 * bits + 1) {
            g_autoptr(TextModel) model = read_changed(saved, size, at, bits, true);
            refused += !model;
            if (model)
                exercise_model(model, "I like do");
        }
    g_assert_cmpuint(refused, >, size);
}

/* Maps each gram of an ARPA file to its fields. */
static GHashTable *read_arpa(const char *text)
{
    GHashTable *grams =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_strfreev);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (strchr(*line, '\t')) {
            char **fields = g_strsplit(*line, "\t", -1);
            g_hash_table_insert(grams, fields[1], fields);
        }
    return grams;
}

/* The format's rule: a gram's own entry, else its context's back-off and a shorter gram. */
static double look_up(GHashTable *grams, const char *gram)
{
    char **fields;
    double sum = 0;
    for (; !(fields = g_hash_table_lookup(grams, gram)); gram = strchr(gram, ' ') + 1) {
        g_autofree char *context = g_strndup(gram, (size_t)(strrchr(gram, ' ') - gram));
        char **backoff = g_hash_table_lookup(grams, context);
        sum += backoff && backoff[2] ? g_ascii_strtod(backoff[2], NULL) : 0;
    }
    return pow(10, sum + g_ascii_strtod(fields[0], NULL));
}

static void test_arpa_gives_the_same_probabilities(void)
{
    g_autofree char *text = made_up_text(5, 150, 30);
    for (unsigned trial = 0; trial < 24; trial++) {
        g_autoptr(Estimator) estimator =
            estimator_of(text, settings_with(trial / 3 % 4, UNIT_WORD, trial % 3));
        g_autoptr(GString) arpa = arpa_write(estimator, NULL, NULL);
        g_autoptr(GHashTable) grams = read_arpa(arpa->str);
        g_autoptr(Line) line =
            line_new(estimator, trial < 12 ? "w0 w1 w0 w0 w7 w2" : "w2 x w0 w1 w0");
        g_autoptr(GString) gram = g_string_new("<s>");
        for (size_t i = 0; i < line->length; i++) {
            Token token = line->tokens[i];
            g_string_append_printf(gram, " %s",
                                   vocabulary_text(estimator->model->vocabulary, token));
            g_assert_cmpfloat_with_epsilon(
                look_up(grams, gram->str),
                estimator_probability(estimator, line_context(line, i), token), 1e-6);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model-file/any-damage-is-refused", test_any_damage_is_refused);
    g_test_add_func("/model-file/forgeries-are-harmless", test_forgeries_are_harmless);
    g_test_add_func("/arpa/gives-the-same-probabilities", test_arpa_gives_the_same_probabilities);
    return g_test_run();
}
