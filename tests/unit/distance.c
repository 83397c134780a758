/* Distances over time: doubles against fractions, and every short cut against all the starts. */
#include "chain/run/distance.h"
#include "chain/classes.h"
#include "chain/run/symmetry.h"
#include "support/digits.h"
#include "support/sample_chains.h"

#include <math.h>

static Values *curve_from(const Chain *chain, const char *start, guint64 steps,
                          Arithmetic arithmetic)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Values) given = start ? chain_parse_start(chain, start, NULL) : NULL;
    Values *curve = distance_curve(chain, given, steps, arithmetic, NULL, &error);
    g_assert_no_error(error);
    return curve;
}

/* Gives how many entries the doubles vouch for, all of which are right. */
static size_t assert_vouched_digits(const Chain *chain, const char *start, guint64 steps)
{
    g_autoptr(Values) exact = curve_from(chain, start, steps, ARITHMETIC_EXACT);
    g_autoptr(Values) rounded = curve_from(chain, start, steps, ARITHMETIC_FLOAT);
    size_t time = 0;
    for (; time <= steps && !isnan(rounded->real[time]); time++)
        g_assert_cmpfloat(fabs(rounded->real[time] - exact->real[time]), <=,
                          5e-9 * exact->real[time] + 1.01e-300);
    return time;
}

static void test_worked_values(void)
{
    g_autoptr(Chain) weather = chain_of_text(WEATHER_TEXT);
    g_autoptr(Values) days = curve_from(weather, NULL, 3, ARITHMETIC_AUTO);
    assert_fractions(days, "9/10 2/5 8/25 32/125");
    g_autoptr(Chain) cards = chain_of_family("shuffle", "5", NULL);
    g_autoptr(Values) riffles = curve_from(cards, NULL, 3, ARITHMETIC_AUTO);
    assert_fractions(riffles, "119/120 31/40 929/2560 6789/40960");
    g_autoptr(Chain) swing = chain_of_family("ring", "2", NULL);
    g_autoptr(Values) never = curve_from(swing, NULL, 2, ARITHMETIC_AUTO);
    assert_fractions(never, "1/2 1/2 1/2");
}

static void test_doubles_match_fractions(void)
{
    Random random = random_seeded(1, 0);
    size_t asked = 0, given = 0;
    for (int trial = 0; trial < 400; trial++) {
        g_autoptr(Chain) chain = chain_at_random(&random);
        g_autoptr(Classes) classes = classes_find(chain);
        if (classes->closed_count > 1)
            continue;
        asked += 31;
        given += assert_vouched_digits(chain, trial % 2 ? chain->names[0] : NULL, 30);
    }
    g_assert_cmpuint(given, >, asked * 9 / 10);
}

static void test_tiny_distances(void)
{
    g_autoptr(Chain) weather = chain_of_text(WEATHER_TEXT);
    g_autoptr(Values) curve = curve_from(weather, NULL, 4000, ARITHMETIC_AUTO);
    assert_digits(curve->real[3000], pow(0.8, 3000) / 2);
    g_assert_cmpfloat(curve->real[4000], ==, 0);
    g_autoptr(Chain) dense = chain_of_family("random", "36", "degree=all");
    g_assert_cmpuint(assert_vouched_digits(dense, NULL, 12), ==, 13);
}

/* From the middle the slowest mode is absent, and rounding brings it in. */
static void test_doubt_is_left_out(void)
{
    g_autoptr(Chain) urns = chain_of_family("ehrenfest", "12", "stay=0.6");
    size_t given = assert_vouched_digits(urns, "6", 900);
    g_assert_true(given > 200 && given < 900);
    g_assert_cmpuint(assert_vouched_digits(urns, NULL, 900), ==, 901);
}

static void assert_is_worst_of_all(const Chain *chain, guint64 steps)
{
    g_autoptr(Values) worst = values_new(steps + 1, false);
    for (State state = 0; state < chain->size; state++) {
        g_autoptr(Values) own = curve_from(chain, chain->names[state], steps, ARITHMETIC_FLOAT);
        for (guint64 time = 0; time <= steps; time++)
            worst->real[time] = fmax(worst->real[time], own->real[time]);
    }
    g_autoptr(Values) found = curve_from(chain, NULL, steps, ARITHMETIC_FLOAT);
    assert_same_digits(found, worst);
}

/* Wells and sticky states put the worst start anywhere. */
static void test_ladders(void)
{
    Random random = random_seeded(2, 0);
    for (int trial = 0; trial < 30; trial++) {
        g_autoptr(GString) text = g_string_new(NULL);
        unsigned size = 2 + random_below(&random, 70);
        for (unsigned i = 0; i < size; i++)
            g_string_append_printf(text, "s%u -> s%u *\n", i, i);
        for (unsigned i = 1; i < size; i++)
            g_string_append_printf(text, "s%u -> s%u 1/%u\ns%u -> s%u 1/%u\n", i - 1, i,
                                   4u << random_below(&random, 3), i, i - 1,
                                   4u << random_below(&random, 3));
        g_autoptr(Chain) chain = chain_of_text(text->str);
        assert_is_worst_of_all(chain, 600);
    }
}

static void test_symmetries(void)
{
    static const struct {
        const char *family, *size, *setting;
        guint unlike;
    } cases[] = {{"hypercube", "6", NULL, 1}, {"shuffle", "4", NULL, 1},
                 {"ring", "31", "p=0.3", 1},  {"grid", "6", "stay=1/4", 6},
                 {"ehrenfest", "9", NULL, 5}, {"random", "50", NULL, 50},
                 {"path", "30", "p=0.6", 30}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Chain) chain = chain_of_family(cases[i].family, cases[i].size, cases[i].setting);
        g_autoptr(GArray) starts = symmetry_representatives(chain, NULL, 1e9, NULL);
        g_assert_cmpuint(starts->len, ==, cases[i].unlike);
        assert_is_worst_of_all(chain, 60);
    }
}

/* A triangle beside a square: every state has the same edges, yet the two parts differ. */
static void test_lookalikes_are_not_joined(void)
{
    g_autoptr(Chain) rings = chain_of_text("a -> b 1\nb -> c 1\nc -> a 1\n"
                                           "d -> e 1\ne -> f 1\nf -> g 1\ng -> d 1\n");
    g_autoptr(GArray) starts = symmetry_representatives(rings, NULL, 1e9, NULL);
    g_assert_cmpuint(starts->len, >=, 2);

    g_autoptr(Chain) close =
        chain_of_text("a -> a *\na -> b 1/3\nb -> b *\nb -> a 0.33333333333333333333333\n");
    const fmpq *fractions;
    g_assert_true(chain_choose_fractions(close, ARITHMETIC_EXACT, &fractions, NULL));
    g_autoptr(GArray) both = symmetry_representatives(close, fractions, 1e9, NULL);
    g_assert_cmpuint(both->len, ==, 2);
}

/* The number of ones among the bits is the urns' chain, and holds all of the distance. */
static void test_cutoffs(void)
{
    g_autoptr(Chain) bits = chain_of_family("hypercube", "10", NULL);
    g_autoptr(Chain) few = chain_of_family("ehrenfest", "10", "stay=1/2");
    g_autoptr(Values) of_bits = curve_from(bits, NULL, 500, ARITHMETIC_AUTO);
    g_autoptr(Values) of_ones = curve_from(few, "0", 500, ARITHMETIC_EXACT);
    assert_same_digits(of_bits, of_ones);

    /* In the end only the slowest mode is left: 0.999^t times half the mean of |N - 2k|. */
    g_autoptr(Chain) urns = chain_of_family("ehrenfest", "1000", "stay=1/2");
    g_autoptr(Values) curve = curve_from(urns, NULL, 24000, ARITHMETIC_AUTO);
    double middle = exp(lgamma(1001) - 2 * lgamma(501) - 1000 * G_LN2);
    assert_digits(curve->real[24000], 500 * middle * pow(0.999, 24000));
    g_assert_true(curve->real[2000] > 0.95 && curve->real[6000] < 0.05);
}

static void test_refusals(void)
{
    g_autoptr(Chain) gambler = chain_of_family("gambler", "4", NULL);
    g_autoptr(GError) parted = NULL, large = NULL;
    g_assert_null(distance_curve(gambler, NULL, 5, ARITHMETIC_AUTO, NULL, &parted));
    g_assert_nonnull(strstr(parted->message, "2 closed classes, 0 and 4,"));
    g_autoptr(Chain) links = chain_of_family("random", "600", NULL);
    g_assert_null(distance_curve(links, NULL, DISTANCE_MAX_STEPS, ARITHMETIC_AUTO, NULL, &large));
    g_assert_cmpuint(error_remedies(large)->len, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/distance/worked-values", test_worked_values);
    g_test_add_func("/distance/doubles-match-fractions", test_doubles_match_fractions);
    g_test_add_func("/distance/tiny-distances", test_tiny_distances);
    g_test_add_func("/distance/doubt-is-left-out", test_doubt_is_left_out);
    g_test_add_func("/distance/ladders", test_ladders);
    g_test_add_func("/distance/symmetries", test_symmetries);
    g_test_add_func("/distance/lookalikes-are-not-joined", test_lookalikes_are_not_joined);
    g_test_add_func("/distance/cutoffs", test_cutoffs);
    g_test_add_func("/distance/refusals", test_refusals);
    return g_test_run();
}
