#include "chain/run/path.h"
#include "support/digits.h"
#include "support/sample_chains.h"

#include <math.h>

static Path *parse(const Chain *chain, const char *text, Arithmetic arithmetic)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Values) start = chain_parse_start(chain, NULL, NULL);
    Path *path = path_parse(chain, start, text, arithmetic, NULL, &error);
    g_assert_no_error(error);
    return path;
}

static void assert_text(char *made, const char *expected)
{
    g_autofree char *text = made;
    g_assert_cmpstr(text, ==, expected);
}

static void test_gaps(void)
{
    static const char *const cases[][4] = {
        {"sun ? rain", "sun ? rain", "x₀(sun) · A²(sun,rain)", "9/250"},
        {"?,?,rain,?", "? ? rain ?", "x₀A²(rain) · A(rain,?)", "9/250"},
        {"? > rain>cloud", "? rain cloud", "x₀A(rain) · A(rain,cloud)", "1/125"},
        {"sun -> ????????? → ?", "sun ?×9 ?", "x₀(sun) · A¹⁰(sun,?)", "1"},
        {"?", "?", "x₀(?)", "1"},
    };
    g_autoptr(Chain) chain = chain_of_text(WEATHER_TEXT);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Path) path = parse(chain, cases[i][0], ARITHMETIC_AUTO);
        assert_text(path_names(path, chain), cases[i][1]);
        assert_text(path_formula(path, chain, "A"), cases[i][2]);
        assert_fractions(path->probability, cases[i][3]);
    }
    g_assert_null(path_parse(chain, NULL, "? rain", ARITHMETIC_AUTO, NULL, NULL));
    g_assert_null(path_parse(chain, NULL, "sun \"?\"", ARITHMETIC_AUTO, NULL, NULL));
}

static void test_awkward_names(void)
{
    static const char *const cases[][2] = {
        {"-1 0 ?", "-1 0 ?"},
        {"-1>0->\"?\"", "-1 0 ?"},
        {"-1;0;?;(0,1)>New York > a>b", "-1 0 ? (0,1) New York a>b"},
        {"-1 0 ? (0,1),\"New York\" a>b", "-1 0 ? (0,1) New York a>b"},
        {"-1 > 0 > ? > (0,1) > New York > a>b", "-1 0 ? (0,1) New York a>b"},
    };
    g_autoptr(Chain) chain =
        chain_of_text("markovlab chain 1\n-1 -> 0 1\n0 -> ? 1/2\n0 -> 0 1/2\n? -> (0,1) 1\n"
                      "(0,1) -> \"New York\" 1\n\"New York\" -> \"a>b\" 1\n\"a>b\" -> -1 1\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Path) path = parse(chain, cases[i][0], ARITHMETIC_AUTO);
        assert_text(path_names(path, chain), cases[i][1]);
        assert_fractions(path->probability, "1/2");
    }
}

/* A gap is the sum over the states that could fill it. */
static void test_gaps_add_up(void)
{
    Random random = random_seeded(1, 0);
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(Chain) chain = chain_at_random(&random);
        const char *words[7] = {0};
        for (int i = 0; i < 6; i++)
            words[i] =
                random_below(&random, 3) ? "?" : chain->names[random_below(&random, chain->size)];
        unsigned place = random_below(&random, 6);
        g_autoptr(Values) sum = values_new(1, true);
        for (State state = 0; state < chain->size; state++) {
            words[place] = chain->names[state];
            g_autofree char *text = g_strjoinv(" ", (char **)words);
            g_autoptr(Path) filled = parse(chain, text, ARITHMETIC_EXACT);
            fmpq_add(sum->exact, sum->exact, filled->probability->exact);
        }
        words[place] = "?";
        g_autofree char *text = g_strjoinv(" ", (char **)words);
        g_autoptr(Path) exact = parse(chain, text, ARITHMETIC_EXACT);
        g_autoptr(Path) rounded = parse(chain, text, ARITHMETIC_FLOAT);
        g_assert_true(fmpq_equal(sum->exact, exact->probability->exact));
        assert_same_digits(rounded->factors, exact->factors);
        assert_digits(rounded->log_probability, exact->log_probability);
    }
}

static void test_long_gaps(void)
{
    g_autoptr(Chain) chain = chain_of_text("a -> a 1/2\na -> b 1/2\nb -> b 1\n");
    g_autofree char *gap = g_strnfill(4999, '?');
    g_autofree char *stays = g_strconcat("a ", gap, " a", NULL);
    g_autoptr(Path) path = parse(chain, stays, ARITHMETIC_AUTO);
    assert_digits(path->log_probability, -5000 * G_LN2);
    assert_text(path_obstacle(path, chain), NULL);
    assert_text(path_working(path), "1 · 7.08e-1506 = 7.07981e-1506");

    g_autofree char *leaves = g_strconcat(gap + 4899, " b", NULL);
    g_autoptr(Path) sure = parse(chain, leaves, ARITHMETIC_FLOAT);
    assert_digits(sure->log_probability, -0x1p-100);
    g_autoptr(Path) never = parse(chain, "a b ? ? a", ARITHMETIC_AUTO);
    assert_text(path_obstacle(never, chain), "no 3 steps lead from b to a");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paths/gaps", test_gaps);
    g_test_add_func("/paths/awkward-names", test_awkward_names);
    g_test_add_func("/paths/gaps-add-up", test_gaps_add_up);
    g_test_add_func("/paths/long-gaps", test_long_gaps);
    return g_test_run();
}
