#include "support/text.h"
#include "text/fractions.h"
#include "text/generate.h"
#include "text/predict.h"
#include "text/sampler.h"
#include "text/source.h"

#include <math.h>

static void check_distribution(const Estimator *estimator, Context context)
{
    g_autoptr(GArray) all = predict_next(estimator, &context, NULL, 0);
    g_autoptr(GArray) best = predict_next(estimator, &context, NULL, 3);
    const Choice *choices = (const Choice *)all->data;
    g_autoptr(Values) values =
        fractions_of_choices(estimator, context, choices, all->len, ARITHMETIC_EXACT);
    double sum = 0;
    for (guint i = 0, rank = 0; i < all->len; i++) {
        double probability = choices[i].probability;
        g_assert_cmpfloat(probability, >, 0);
        g_assert_cmpfloat_with_epsilon(values->real[i] / probability, 1, 1e-12);
        g_assert_cmpfloat_with_epsilon(estimator_probability(estimator, context, choices[i].token),
                                       probability, 1e-14);
        if (choices[i].token != TOKEN_UNKNOWN && rank < best->len)
            g_assert_cmpuint(g_array_index(best, Choice, rank++).token, ==, choices[i].token);
        sum += probability;
    }
    g_assert_cmpfloat_with_epsilon(sum, 1, 1e-12);
}

static void test_distributions(void)
{
    for (unsigned seed = 0; seed < 54; seed++) {
        TextSettings settings = settings_with(seed / 3 % 9, seed % 5 == 4, seed % 3);
        g_autofree char *text = made_up_text(seed, seed % 4 ? 120 : 2, 60);
        g_autofree char *other = made_up_text(seed + 100, 1, 80);
        g_autoptr(TextModel) model = text_model_new(&settings);
        text_model_add(model, "a", span_of(text), seed < 27 ? 1 : 2 + seed % 2 * 0.1, NULL);
        text_model_add(model, "b", span_of("w0 w1 w0"), 1, NULL);
        g_assert_true(text_model_train(model, NULL, NULL));
        g_autoptr(Estimator) estimator = estimator_new(model, &settings, NULL);
        g_autoptr(Line) line = line_new(estimator, other);
        for (size_t i = 0; i <= MIN(line->length, 8); i++)
            check_distribution(estimator, line_context(line, i));
    }
}

/* Here the counts are too few, so the discounts are 1/2, 1 and 3/2, and V is 5.
 * P(b) = (1 - 1/2)/5 + 1/2 · 1/5 = 1/5, and P(b | a) = (1 - 1/2)/2 + 1/2 · 1/5. */
static void test_kneser_ney_by_hand(void)
{
    g_autoptr(Estimator) estimator =
        estimator_of("a b\na c\n", settings_with(1, UNIT_WORD, SMOOTHING_KNESER_NEY));
    g_autoptr(Line) line = line_new(estimator, "a b");
    g_assert_cmpfloat_with_epsilon(
        estimator_probability(estimator, line_context(line, 1), line->tokens[1]), 0.35, 1e-15);
}

static void test_lower_order_from_same_counts(void)
{
    g_autofree char *text = made_up_text(1, 200, 50);
    TextSettings low = settings_with(1, UNIT_WORD, SMOOTHING_KNESER_NEY);
    g_autoptr(TextModel) deep = model_of(text, settings_with(4, UNIT_WORD, SMOOTHING_NONE));
    g_autoptr(Estimator) reused = estimator_new(deep, &low, NULL), own = estimator_of(text, low);
    g_autoptr(Line) a = line_new(reused, "w0 w1 w0"), b = line_new(own, "w0 w1 w0");
    for (Token token = TOKEN_END; token < vocabulary_limit(deep->vocabulary); token++)
        g_assert_cmpfloat(estimator_probability(reused, line_context(a, 3), token), ==,
                          estimator_probability(own, line_context(b, 3), token));
}

static void test_draws_follow_probabilities(void)
{
    enum {
        DRAWS = 20000
    };
    g_autofree char *text = made_up_text(2, 60, 12);
    for (unsigned trial = 0; trial < 12; trial++) {
        double temperature = (double[]){1, 0.5, 3, 0.02}[trial / 3];
        g_autoptr(Estimator) estimator = estimator_of(text, settings_with(2, UNIT_WORD, trial % 3));
        g_autoptr(TokenSampler) sampler = sampler_new(estimator, temperature, NULL);
        g_autoptr(Line) line = line_new(estimator, "w0");
        Context context = line_context(line, 1);
        Random random = random_seeded(trial, 0);
        double drawn[16] = {0}, expected[16] = {0}, total = 0;
        for (int i = 0; i < DRAWS; i++)
            drawn[estimator->ngrams->grams[sampler_draw(sampler, context, &random)].token]++;
        for (Token token = TOKEN_END; token < vocabulary_limit(estimator->model->vocabulary);
             token++)
            if (token != TOKEN_UNKNOWN)
                total += expected[token] =
                    pow(estimator_probability(estimator, context, token), 1 / temperature);
        for (Token token = 0; token < 16; token++)
            g_assert_cmpfloat_with_epsilon(drawn[token] / DRAWS, expected[token] / total, 0.015);
    }
}

static void test_wishes(void)
{
    g_autofree char *text = made_up_text(3, 400, 40);
    g_autofree char *spaced = g_strdup_printf(" %s", text);
    g_strdelimit(spaced, "\n", '|');
    for (unsigned trial = 0; trial < 6; trial++) {
        g_autoptr(Estimator) estimator =
            estimator_of(text, settings_with(1 + trial % 2, UNIT_WORD, trial % 3));
        Wishes wishes = {"w1", "w9", 5, 8, 3, true, 1, trial};
        g_autoptr(Generator) generator = generator_new(estimator, &wishes, NULL, NULL);
        for (int i = 0; i < 20; i++) {
            g_auto(GStrv) words = g_strsplit(generator_next(generator, NULL), " ", -1);
            guint length = g_strv_length(words);
            g_assert_true(length >= 5 && length <= 8);
            g_assert_cmpstr(words[0], ==, "w1");
            g_assert_true(g_strv_contains((const char *const *)words, "w9"));
            for (char **word = words; word + 3 < words + length; word++) {
                g_autofree char *run = g_strjoin(" ", word[0], word[1], word[2], word[3], NULL);
                for (const char *at = spaced; (at = strstr(at, run)); at++)
                    g_assert_true(g_ascii_isdigit(at[strlen(run)]));
            }
        }
    }
}

static void test_copied_runs(void)
{
    g_autoptr(Estimator) estimator = estimator_of("one two\n\nA b c d e\nx d e f g\n",
                                                  settings_with(1, UNIT_WORD, SMOOTHING_NONE));
    g_autoptr(Line) line = line_new(estimator, "b c d e f what one");
    g_autoptr(GArray) runs = source_copied_runs(estimator->model, line->tokens, line->length, 2);
    g_assert_cmpuint(runs->len, ==, 2);
    const CopiedRun *run = (const CopiedRun *)runs->data;
    g_assert_true(run[0].first == 0 && run[0].length == 4 && run[1].first == 2 &&
                  run[1].length == 3);
    SourcePlace place = source_place(estimator->model, &run[1]);
    g_autoptr(GArray) breaks = source_line_breaks(estimator->model);
    g_assert_cmpuint(source_line_number(estimator->model, breaks, &place), ==, 4);
    g_assert_true(g_str_has_prefix(place.run.begin, "d e f") && span_size(place.run) == 5);
    g_assert_true(*place.sequence.begin == 'x' && span_size(place.sequence) == 9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/distributions", test_distributions);
    g_test_add_func("/text/kneser-ney-by-hand", test_kneser_ney_by_hand);
    g_test_add_func("/text/lower-order-from-same-counts", test_lower_order_from_same_counts);
    g_test_add_func("/text/draws-follow-probabilities", test_draws_follow_probabilities);
    g_test_add_func("/text/wishes", test_wishes);
    g_test_add_func("/text/copied-runs", test_copied_runs);
    int status = g_test_run();
    flint_cleanup();
    return status;
}
