/* The statistics of fitted chains, on seeded data whose source is known. */
#include "base/random.h"
#include "chain/make/fit/drift.h"
#include "chain/make/fit/fit.h"
#include "chain/make/fit/orders.h"
#include "support/trials.h"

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
    int too_high = 0;
    for (unsigned order = 0; order <= 3; order++) {
        int false_alarms = 0;
        for (guint64 seed = 0; seed < TRIALS; seed++) {
            Random random = random_seeded(seed, order);
            g_autoptr(Sequences) data = sequences_new();
            add_data(data, &random, 2000, order, 0.4);
            Orders orders;
            g_assert_true(orders_compare(data, 1, &orders, NULL, NULL));
            g_assert_cmpuint(orders.best, >=, order);
            too_high += orders.best > order;
            false_alarms += orders.scores[order + 1].test.p_value < 0.05;
            if (order > 0)
                g_assert_cmpfloat(orders.scores[order].test.p_value, <, 1e-6);
        }
        g_assert_cmpint(false_alarms, <=, 12);
    }
    g_assert_cmpfloat(too_high, <, SIGNIFICANCE * 4 * TRIALS);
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

/* One case for each way of drawing, against the exact mean and variance. */
static void test_hypergeometric_draws(void)
{
    static const double cases[][3] = {
        {5, 7, 20}, {18, 15, 20}, {60, 90, 400}, {4e4, 3e5, 4e9}, {3e9, 1e9, 4e9}};
    const int draws = 20000;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double taken = cases[i][0], marked = cases[i][1], all = cases[i][2];
        double mean = taken * marked / all, sum = 0, squares = 0;
        double variance = mean * (1 - marked / all) * (all - taken) / (all - 1);
        Random random = random_seeded(1, i);
        for (int draw = 0; draw < draws; draw++) {
            double gap = hypergeometric_draw(&random, taken, marked, all) - mean;
            sum += gap;
            squares += gap * gap;
        }
        g_assert_cmpfloat(fabs(sum), <, 4 * sqrt(draws * variance));
        g_assert_cmpfloat_with_epsilon(squares / draws / variance, 1, 0.05);
    }
}

/* Each row's last step is in its first cell, which leaves 1 9 over 11 3 to be shuffled. Of all
 * tables with those totals, a share of 0.00276 have so large a likelihood ratio. */
static void test_shuffles_match_the_exact_test(void)
{
    static const double counts[][3] = {{1, 1, 9}, {1, 11, 3}};
    g_autoptr(Contingency) tables = contingency_new(false);
    for (size_t row = 0; row < 2; row++) {
        for (guint32 column = 0; column < 3; column++)
            contingency_add(tables, column, counts[row][column], 3 - column);
        contingency_end_row(tables);
    }
    contingency_end_table(tables);
    ChiSquare test;
    g_assert_true(contingency_test(tables, &test, NULL, NULL));
    g_assert_true(test.shuffled && test.enough_data);
    g_assert_cmpfloat_with_epsilon(test.p_value, 0.00276, 0.0035);
}

static const struct {
    TrialChain chain;
    Departure real;
} thin_chains[] = {
    {{"sticky", MOVES_EVEN, 2, 0.98, 1, 500}, {-0.15, 0.5}},
    {{"sticky, many states", MOVES_EVEN, 30, 0.95, 1, 1500}, {-0.2, 0.5}},
    {{"rare states", MOVES_SKEWED, 12, 0.2, 1, 300}, {0.6, 0.6}},
    {{"many states", MOVES_SPARSE, 60, 0, 1, 400}, {0.6, 0.7}},
    {{"short panel", MOVES_EVEN, 5, 0.95, 200, 4}, {-0.2, 0.6}},
};

static void test_false_alarms(void)
{
    const unsigned runs = 300;
    double most = SIGNIFICANCE + 3 * sqrt(SIGNIFICANCE * (1 - SIGNIFICANCE) / runs);
    for (size_t i = 0; i < G_N_ELEMENTS(thin_chains); i++) {
        Alarms seen = trials_run(&thin_chains[i].chain, (Departure){0}, runs);
        g_assert_cmpfloat(seen.drift_small_p, <, most);
        g_assert_cmpfloat(seen.order_small_p, <, most);
        g_assert_cmpfloat(seen.higher_order, <, SIGNIFICANCE);
        g_assert_cmpfloat(seen.drift_enough, >, 0.8);
    }
}

static void test_power(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(thin_chains); i++) {
        const TrialChain *chain = &thin_chains[i].chain;
        Departure real = thin_chains[i].real;
        g_assert_cmpfloat(trials_run(chain, (Departure){real.late_stay, 0}, 30).changed, >, 0.7);
        g_assert_cmpfloat(trials_run(chain, (Departure){0, real.memory}, 30).higher_order, >, 0.7);
    }
}

/* `count` people who all take the path, as one sequence or as many. */
static void add_people(Sequences *data, const char *path, guint32 count)
{
    for (guint32 copy = 0; copy < (data->repeats ? 1 : count); copy++) {
        sequences_break(data);
        for (size_t i = 0; path[i]; i++)
            sequences_append(data, vocabulary_add(data->vocabulary, path + i, 1), (double)i, count);
    }
}

static Sequences *new_panel(bool counted)
{
    Sequences *data = sequences_new();
    data->moments = g_array_new(FALSE, FALSE, sizeof(double));
    data->repeats = counted ? g_array_new(FALSE, FALSE, sizeof(guint32)) : NULL;
    return data;
}

/* Taken whole this has order 4, at which the halves share no state. */
static void test_a_change_is_not_taken_for_memory(void)
{
    for (int counted = 0; counted < 2; counted++) {
        g_autoptr(Sequences) data = new_panel(counted);
        add_people(data, "aaaaabbbbbababababab", 20);
        g_autoptr(Drift) drift = drift_find(data, 1, NULL, NULL);
        g_autofree char *verdict = drift_verdict(drift);
        g_assert_true(drift->changed);
        g_assert_cmpuint(drift->order, ==, 1);
        g_assert_nonnull(strstr(verdict, "a after a goes from 0.8 to 0."));
    }
}

static void test_repeats_are_tested_as_copies(void)
{
    double p_values[2][2];
    for (int counted = 0; counted < 2; counted++) {
        g_autoptr(Sequences) data = new_panel(counted);
        add_people(data, "aaaaa", 30);
        add_people(data, "aaabb", 3);
        add_people(data, "abbaa", 2);
        add_people(data, "bbbbc", 4);
        g_autoptr(Drift) drift = drift_find(data, 1, NULL, NULL);
        Orders orders;
        g_assert_true(orders_compare(data, 1, &orders, NULL, NULL));
        p_values[counted][0] = drift->test.p_value;
        p_values[counted][1] = orders.scores[2].test.p_value;
    }
    g_assert_cmpfloat(p_values[0][0], ==, p_values[1][0]);
    g_assert_cmpfloat(p_values[0][1], ==, p_values[1][1]);
}

static void test_huge_counts_beside_a_rare_step(void)
{
    g_autoptr(Sequences) data = new_panel(true);
    const char *const paths[] = {"aaa", "aab", "aba", "abb", "baa", "bab", "bba", "bbb"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        add_people(data, paths[i], 100000000);
    add_people(data, "aac", 3);
    g_autoptr(Drift) drift = drift_find(data, 1, NULL, NULL);
    g_assert_true(drift->test.enough_data);
    g_assert_false(drift->changed);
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
    Sequences *data = new_panel(true);
    add_people(data, "ab", moves);
    add_people(data, "aa", stays);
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
    g_test_add_func("/fitting/hypergeometric", test_hypergeometric_draws);
    g_test_add_func("/fitting/shuffles", test_shuffles_match_the_exact_test);
    g_test_add_func("/fitting/false-alarms", test_false_alarms);
    g_test_add_func("/fitting/power", test_power);
    g_test_add_func("/fitting/change-or-memory", test_a_change_is_not_taken_for_memory);
    g_test_add_func("/fitting/repeats-as-copies", test_repeats_are_tested_as_copies);
    g_test_add_func("/fitting/huge-counts", test_huge_counts_beside_a_rare_step);
    g_test_add_func("/fitting/text-model", test_text_model);
    g_test_add_func("/fitting/walk", test_walk);
    g_test_add_func("/fitting/repeats", test_repeats);
    return g_test_run();
}
