#include "support/run.h"
#include "support/scratch.h"

#include <string.h>

static void assert_fit(const char *data, const char *options, const char *states,
                       const char *matrix)
{
    g_autoptr(Run) run = run_markovlab(data, "fit - %s --json", options);
    assert_member(run, "states", states);
    g_autoptr(JsonObject) result = run_json(run);
    g_autoptr(GString) rows = g_string_new(NULL);
    JsonArray *all = json_object_get_array_member(result, "matrix");
    for (guint i = 0; i < json_array_get_length(all); i++) {
        JsonArray *row = json_array_get_array_element(all, i);
        for (guint j = 0; j < json_array_get_length(row); j++)
            g_string_append_printf(rows, "%s%.2g",
                                   j   ? " "
                                   : i ? "; "
                                       : "",
                                   json_array_get_double_element(row, j));
    }
    g_assert_cmpstr(rows->str, ==, matrix);
}

static void test_pets(void)
{
    g_autoptr(Run) plain = run_markovlab(NULL, "fit --example pets");
    assert_contains(plain->err, "dogs, cats, kangaroos were never left");
    assert_contains(plain->out, "start I 1");
    assert_contains(plain->out, "I -> like 2/3");
    assert_contains(plain->out, "I -> love 1/3");
    assert_contains(plain->out, "love -> kangaroos 1");

    g_autoptr(Run) smooth = run_markovlab(NULL, "fit --example pets --epsilon 1");
    g_assert_cmpstr(smooth->err, ==, "");
    assert_contains(smooth->out, "start I 4/9");
    assert_contains(smooth->out, "I -> like 1/3");
    assert_contains(smooth->out, "I -> love 2/9");
    assert_contains(smooth->out, "love -> dogs 1/7");
    g_autoptr(Run) path = run_markovlab(smooth->out, "prob - 'I love dogs' --json --exact");
    assert_contains(path->out, "8/567");
}

static void test_never_left(void)
{
    assert_fit("a b a c\n", "", "[\"a\",\"b\",\"c\"]", "0 0.5 0.5; 1 0 0; 0 0 1");
    g_autoptr(Run) run = run_markovlab("a b a c\n", "fit -");
    assert_refused(run, 0, "c was never left");
}

static void test_orders(void)
{
    assert_fit("a a b a\n", "--order 0", "[\"a\",\"b\"]", "0.75 0.25; 0.75 0.25");
    assert_fit("a a b a a a\n", "--order 2", "[\"a a\",\"a b\",\"b a\"]",
               "0.5 0.5 0; 0 0 1; 1 0 0");
    assert_fit("a a b\n", "--order 2 --epsilon 1", "[\"a a\",\"a b\",\"b a\",\"b b\"]",
               "0.33 0.67 0 0; 0 0 0.5 0.5; 0.5 0.5 0 0; 0 0 0.5 0.5");
    g_autoptr(Run) start =
        run_markovlab("a b a\nb a\nb a b\nb\n", "fit - --order 2 --json --exact");
    assert_member(start, "start", "[\"1/3\",\"2/3\"]");
}

static void test_lines(void)
{
    assert_fit("HTTH\n", "--letters", "[\"H\",\"T\"]", "0 1; 0.5 0.5");
    assert_fit("a\nA\na\n", "--join", "[\"a\",\"A\"]", "0 1; 1 0");
    assert_fit("a\tb\r\n\r\nb\u00a0a\r\n", "", "[\"a\",\"b\"]", "0 1; 1 0");
}

static void test_columns(void)
{
    const char *states = "[\"light rain\",\"sun\"]";
    assert_fit("Weather log;\nday;Sky\n1;light rain\n2;sun\n3;\n4;sun\n5;light rain\n",
               "--column sky", states, "0 1; 1 0");
    assert_fit("town,sky\nx,light rain\ny,sun\nx,light rain\ny,sun\n", "--column sky --by town",
               states, "1 0; 0 1");
    assert_fit("day,sky\n2024-01-03,light rain\n2024-01-02,sun\n2024-01-01,sun\n", "--column sky",
               states, "1 0; 0.5 0.5");
}

static void test_numbers(void)
{
    const char *prices = "day,close\n1,$999.90\n2,\"$1,000.00\"\n3,\"1,000\"\n4,990\n5,995\n";
    assert_fit(prices, "--column close --changes", "[\"up\",\"flat\",\"down\"]",
               "0 1 0; 0 0 1; 1 0 0");
    assert_fit(prices, "--column close --flat 0.1", "[\"up\",\"flat\",\"down\"]",
               "1 0 0; 0 0.5 0.5; 1 0 0");
    assert_fit(prices, "--column close --flat 2%", "[\"flat\"]", "1");
    assert_fit("day,close\n1,5\n2,4\n3,3\nTotal,12\n", "--column close --changes", "[\"down\"]",
               "1");
    assert_fit("1\n4\n2\n3\n", "--bins 2", "[\"<3\",\"3+\"]", "0 1; 1 0");
    assert_fit("t;x\n1;-0,5\n2;0\n3;1,5\n4;-3\n", "--column x --cuts 0,1",
               "[\"<0\",\"0..1\",\"1+\"]", "0 1 0; 0 0 1; 1 0 0");
}

static void test_findings(void)
{
    g_autoptr(Run) moods = run_markovlab(NULL, "fit --example moods --orders --drift --json");
    assert_member(moods, "best_order", "2");
    g_autoptr(JsonObject) result = run_json(moods);
    g_assert_false(
        json_object_get_boolean_member(json_object_get_object_member(result, "drift"), "changed"));

    g_autoptr(Run) pets = run_markovlab(NULL, "fit --example pets --intervals --json");
    g_autoptr(JsonObject) fitted = run_json(pets);
    JsonObject *like =
        json_array_get_object_element(json_object_get_array_member(fitted, "intervals"), 0);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(like, "low"), 0.2076596, 1e-6);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(like, "high"), 0.9385081, 1e-6);
}

static void test_refusals(void)
{
    static const struct {
        const char *data, *options;
        int status;
        const char *part;
    } cases[] = {
        {" \n", "", 1, "no data"},
        {"a b\n", "--order 3", 1, "lower the order"},
        {"a b\n", "--order 9", 2, "--order"},
        {"a b\n", "--epsilon -1", 2, "at least 0"},
        {"a b c d e f g h i j\n", "--order 8 --epsilon 1", 1, "past the limit"},
        {"x,y\n1,2\n", "--column z", 1, "the headings are: x, y"},
        {"x,y\n1,2\n2,high\n", "--column y --bins 2", 1, "line 3: \"high\" is not a number"},
        {"x,y\n1,2\n2,3\n3,4\n4,5,5\n", "--column y", 1, "line 5"},
        {"1 1 1\n", "--bins 2", 1, "All the numbers are the same"},
        {"1 2\n", "--bins 2 --changes", 2, "Choose one"},
        {"1 2\n", "--cuts 2,1", 2, "rising"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_markovlab(cases[i].data, "fit - %s", cases[i].options);
        assert_refused(run, cases[i].status, cases[i].part);
    }
    g_autoptr(Run) table =
        run_markovlab(NULL, "fit %s", scratch_file("log.csv", "day,sky\n1,sun\n"));
    assert_refused(table, 1, "--column: day,sky");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fit/pets", test_pets);
    g_test_add_func("/fit/never-left", test_never_left);
    g_test_add_func("/fit/orders", test_orders);
    g_test_add_func("/fit/lines", test_lines);
    g_test_add_func("/fit/columns", test_columns);
    g_test_add_func("/fit/numbers", test_numbers);
    g_test_add_func("/fit/findings", test_findings);
    g_test_add_func("/fit/refusals", test_refusals);
    return g_test_run();
}
