/* The statistics of fitted chains, on seeded data whose source is known. */
#include "base/random.h"
#include "chain/make/fit/drift.h"
#include "chain/make/fit/fit.h"
#include "chain/make/fit/orders.h"

#define TRIALS 100

/* Three symbols. With chance `pull` the next one is the one `lag` steps back, plus 1. */
static void add_data(Sequences *data, Random *random, size_t length, unsigned lag, double pull)
{
    for (const char *name = "abc"; *name; name++)
        vocabulary_add(data->vocabulary, name, 1);
    for (size_t i = 0; i < length; i++) {
        Token symbol = random_below(random, 3);
        if (lag > 0 && i >= lag && random_unit(random) < pull)
            symbol = (sequences_tokens(data)[data->tokens->len - lag] - TOKEN_FIRST + 1) % 3;
        sequences_add(data, TOKEN_FIRST + symbol);
    }
}

static void test_distributions(void)
{
    g_assert_cmpfloat_with_epsilon(chi_square_tail(3.841458820694124, 1), 0.05, 1e-12);
    g_assert_cmpfloat_with_epsilon(chi_square_tail(2, 2), 0.36787944117144233, 1e-12);
    g_assert_cmpfloat_with_epsilon(chi_square_tail(1074.679448803441, 1000), 0.05, 1e-9);
    g_assert_cmpfloat(chi_square_tail(1e9, 4), ==, 0);
    g_assert_cmpfloat_with_epsilon(normal_half_width(0.95), 1.959963984540054, 1e-12);
    Interval none = wilson_interval(0, 10, 1.959963984540054);
    g_assert_cmpfloat(none.low, ==, 0);
    g_assert_cmpfloat_with_epsilon(none.high, 0.2775328, 1e-6);
}

static void test_the_true_order_is_found(void)
{
    for (unsigned order = 0; order <= 3; order++) {
        int right = 0, false_alarms = 0;
        for (guint64 seed = 0; seed < TRIALS; seed++) {
            Random random = random_seeded(seed, order);
            g_autoptr(Sequences) data = sequences_new();
            add_data(data, &random, 2000, order, 0.4);
            Orders orders;
            g_assert_true(orders_compare(data, 1, &orders, NULL, NULL));
            right += orders.best == order;
            false_alarms += chi_square_p_value(&orders.scores[order + 1].test) < 0.05;
            if (order > 0)
                g_assert_cmpfloat(chi_square_p_value(&orders.scores[order].test), <, 1e-6);
        }
        g_assert_cmpint(right, >=, TRIALS - 2);
        g_assert_cmpint(false_alarms, <=, 12);
    }
}

static void test_a_cycle_has_order_one(void)
{
    Random random = random_seeded(1, 0);
    g_autoptr(Sequences) data = sequences_new();
    add_data(data, &random, 3000, 1, 1);
    Orders orders;
    g_assert_true(orders_compare(data, 1, &orders, NULL, NULL));
    g_assert_cmpuint(orders.best, ==, 1);
}

static int count_changes(double late_pull)
{
    int changed = 0;
    for (guint64 seed = 0; seed < TRIALS; seed++) {
        Random random = random_seeded(seed, 9);
        g_autoptr(Sequences) data = sequences_new();
        add_data(data, &random, 1000, 1, 0.3);
        add_data(data, &random, 1000, 1, late_pull);
        g_autoptr(Drift) drift = drift_find(data, 1, NULL, NULL);
        changed += drift->changed;
    }
    return changed;
}

static void test_drift(void)
{
    g_assert_cmpint(count_changes(0.3), <=, 12);
    g_assert_cmpint(count_changes(0.6), ==, TRIALS);
}

static double chance(const Fit *fit, const char *from, const char *to)
{
    return draft_cell(fit->draft, from ? draft_lookup(fit->draft, from) : DRAFT_START,
                      draft_lookup(fit->draft, to))
        .value;
}

static void test_text_model(void)
{
    g_autoptr(Vocabulary) words = vocabulary_new();
    Token the = vocabulary_add(words, "the", 3), end = vocabulary_add(words, "END", 3);
    const Token tokens[] = {TOKEN_START, the, end, TOKEN_END, TOKEN_START, the, TOKEN_END};
    g_autoptr(Ngrams) ngrams = ngrams_count(tokens, G_N_ELEMENTS(tokens), 2, NULL, NULL);
    for (unsigned order = 0; order <= 2; order++) {
        g_autoptr(Fit) fit = fit_text_model(ngrams, words, order, " ", NULL, NULL);
        g_autoptr(Chain) chain = draft_build(fit->draft, NULL, NULL);
        g_assert_nonnull(chain);
        g_assert_cmpuint(fit->never_left, ==, 0);
        if (order == 1)
            g_assert_cmpfloat(chance(fit, "END", "END'"), ==, 1);
        if (order == 2) {
            g_assert_cmpfloat(chance(fit, NULL, "^ the"), ==, 1);
            g_assert_cmpfloat(chance(fit, "^ the", "END"), ==, 0.5);
            g_assert_cmpfloat(chance(fit, "^ the", "the END"), ==, 0.5);
        }
    }
}

static void test_walk(void)
{
    g_autoptr(Draft) draft = draft_new();
    for (State state = 0; state < 3; state++) {
        draft_intern(draft, &"xyz"[state], 1, NULL);
        draft_set_ratio(draft, state, state, 1, 1);
    }
    g_autoptr(Chain) chain = draft_build(draft, NULL, NULL);
    const State walk[] = {2, 0, 2, 2};
    g_autoptr(Fit) fit = fit_walk(chain, walk, G_N_ELEMENTS(walk), NULL, NULL);
    g_assert_cmpuint(draft_size(fit->draft), ==, 2);
    g_assert_cmpstr(draft_name(fit->draft, 0), ==, "x");
    g_assert_cmpfloat(chance(fit, "z", "x"), ==, 0.5);
    g_assert_cmpfloat(chance(fit, NULL, "z"), ==, 1);
}

/* "a b" and "a a", as often as given. */
static Sequences *repeated_pairs(guint32 moves, guint32 stays)
{
    Sequences *data = sequences_new();
    Token a = vocabulary_add(data->vocabulary, "a", 1);
    Token b = vocabulary_add(data->vocabulary, "b", 1);
    const Token tokens[] = {a, b, a, a};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++) {
        if (i % 2 == 0)
            sequences_break(data);
        sequences_add(data, tokens[i]);
    }
    const guint32 repeats[] = {moves, moves, moves, stays, stays, stays};
    data->repeats = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_vals(data->repeats, repeats, G_N_ELEMENTS(repeats));
    return data;
}

static void test_repeats(void)
{
    g_autoptr(Sequences) data = repeated_pairs(3000000000, 500000000);
    g_autoptr(Fit) fit = fit_sequences(data, 1, NULL, NULL, NULL);
    g_assert_cmpuint(fit_row_total(fit, 0), ==, 3500000000);
    g_assert_cmpfloat_with_epsilon(chance(fit, "a", "b"), 6.0 / 7, 1e-15);

    g_autoptr(Sequences) too_many = repeated_pairs(3000000000, 1000000000);
    g_autoptr(GError) error = NULL;
    g_assert_null(fit_sequences(too_many, 1, NULL, NULL, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_LIMIT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fitting/distributions", test_distributions);
    g_test_add_func("/fitting/true-order", test_the_true_order_is_found);
    g_test_add_func("/fitting/cycle", test_a_cycle_has_order_one);
    g_test_add_func("/fitting/drift", test_drift);
    g_test_add_func("/fitting/text-model", test_text_model);
    g_test_add_func("/fitting/walk", test_walk);
    g_test_add_func("/fitting/repeats", test_repeats);
    return g_test_run();
}
