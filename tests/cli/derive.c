/* metropolis, reverse and lump. */
#include "support/run.h"

#include <math.h>
#include <string.h>

static void test_metropolis(void)
{
    const char *kernel = "[[\"0\",\"1\",\"0\"],[\"1/2\",\"0\",\"1/2\"],[\"0\",\"1/3\",\"2/3\"]]";
    g_autoptr(Run) run =
        run_markovlab(NULL, "metropolis --example proposal --weights 1,2,3 --json --exact");
    assert_member(run, "matrix", kernel);

    g_autoptr(Run) named =
        run_markovlab("a b\nb a\nb c\nc b\n", "metropolis - -w c=3,a=1,b=2 --json --exact");
    assert_member(named, "matrix", kernel);

    g_autoptr(Run) text = run_markovlab(NULL, "metropolis --example proposal --weights '1 2 3'");
    g_autoptr(Run) analysis = run_markovlab(text->out, "analyze - --json --exact");
    assert_member(analysis, "stationary", "[[\"1/6\",\"1/3\",\"1/2\"]]");
    assert_member(analysis, "reversible", "true");
}

/* The state with the largest stationary share among those whose names begin so. */
static char *summit(const Run *kernel, const char *prefix)
{
    g_autoptr(Run) run = run_markovlab(kernel->out, "stationary - --json");
    g_autoptr(JsonObject) result = run_json(run);
    JsonArray *states = json_object_get_array_member(result, "states");
    JsonArray *shares =
        json_array_get_array_element(json_object_get_array_member(result, "stationary"), 0);
    const char *best = NULL;
    double highest = 0;
    for (guint i = 0; i < json_array_get_length(states); i++)
        if (g_str_has_prefix(json_array_get_string_element(states, i), prefix) &&
            json_array_get_double_element(shares, i) > highest) {
            highest = json_array_get_double_element(shares, i);
            best = json_array_get_string_element(states, i);
        }
    return g_strdup(best);
}

static void test_metropolis_peaks(void)
{
    static const char *const cases[][4] = {{"grid 9", "r2c3,r8c7", "r2", "r2c3"},
                                           {"grid 9", "r2c3,r8c7", "r8", "r8c7"},
                                           {"ring 30", "12,25", "1", "12"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) walk = run_markovlab(NULL, "new %s", cases[i][0]);
        g_autoptr(Run) kernel = run_markovlab(walk->out, "metropolis - --peaks %s", cases[i][1]);
        g_autofree char *top = summit(kernel, cases[i][2]);
        g_assert_cmpstr(top, ==, cases[i][3]);
    }
    g_autoptr(Run) both = run_markovlab(NULL, "metropolis --example flip --peaks a -w 1,2");
    assert_refused(both, 2, "--peaks");
}

static void test_peaks_on_a_cube_go_by_steps(void)
{
    g_autoptr(Run) cube = run_markovlab(NULL, "new hypercube 6");
    g_autoptr(Run) kernel = run_markovlab(cube->out, "metropolis - --peaks 000000");
    g_autoptr(Run) run = run_markovlab(kernel->out, "stationary - --json");
    g_autoptr(JsonObject) result = run_json(run);
    JsonArray *shares =
        json_array_get_array_element(json_object_get_array_member(result, "stationary"), 0);
    for (guint bit = 1; bit < 64; bit *= 2)
        g_assert_cmpfloat_with_epsilon(json_array_get_double_element(shares, bit),
                                       json_array_get_double_element(shares, 0) * exp(-0.5), 1e-6);
}

static void test_metropolis_edge_cases(void)
{
    g_autoptr(Run) zero = run_markovlab(NULL, "metropolis --example flip -w 0,1 --json --exact");
    assert_member(zero, "matrix", "[[\"0\",\"1\"],[\"0\",\"1\"]]");
    g_autoptr(Run) one_way = run_markovlab("a b\nb c\nc a\n", "metropolis - -w 1,1,1");
    assert_refused(one_way, 0, "cannot be proposed back");
    g_autoptr(Run) few = run_markovlab(NULL, "metropolis --example proposal -w 1,2");
    assert_refused(few, 1, "needs 3 weights, not 2");
    g_autoptr(Run) negative = run_markovlab(NULL, "metropolis --example flip -w 1,-2");
    assert_refused(negative, 1, "The weight of b");
    g_autoptr(Run) twice = run_markovlab(NULL, "metropolis --example flip -w a=1,a=2");
    assert_refused(twice, 1, "two weights");
    g_autoptr(Run) none = run_markovlab(NULL, "metropolis --example flip");
    assert_refused(none, 2, "--weights");
}

static void test_reverse(void)
{
    g_autoptr(Run) run = run_markovlab(NULL, "reverse --example weather --json --exact");
    assert_member(
        run, "matrix",
        "[[\"9/10\",\"1/50\",\"2/25\"],[\"1/10\",\"1/2\",\"2/5\"],[\"1/10\",\"1/10\",\"4/5\"]]");
    g_autoptr(Run) cycle = run_markovlab("a b\nb c\nc a\n", "reverse - --json --exact");
    assert_member(cycle, "matrix", "[[\"0\",\"0\",\"1\"],[\"1\",\"0\",\"0\"],[\"0\",\"1\",\"0\"]]");
    g_autoptr(Run) transient = run_markovlab(NULL, "reverse --example hitchhiker");
    assert_refused(transient, 1, "is transient");
}

static void test_lump(void)
{
    g_autoptr(Run) run =
        run_markovlab(NULL, "lump --example weather grey=rain,cloud --json --exact");
    assert_member(run, "states", "[\"sun\",\"grey\"]");
    assert_member(run, "matrix", "[[\"9/10\",\"1/10\"],[\"1/10\",\"9/10\"]]");
    g_autoptr(Run) folded =
        run_markovlab(NULL, "lump --example rabbit 1,8 2,7 3,6 4,5 --json --float");
    assert_member(folded, "states", "[\"1+8\",\"2+7\",\"3+6\",\"4+5\"]");

    g_autoptr(Run) unfit = run_markovlab(NULL, "lump --example weather sun,rain");
    assert_refused(unfit, 1, "stepping to sun+rain is 23/25 from sun but 3/5 from rain");
    g_autoptr(Run) twice = run_markovlab(NULL, "lump --example weather sun,rain rain,cloud");
    assert_refused(twice, 1, "rain is in two groups");
    g_autoptr(Run) clash = run_markovlab(NULL, "lump --example weather sun=rain,cloud");
    assert_refused(clash, 1, "Two states would be called sun");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/derive/metropolis-peaks", test_metropolis_peaks);
    g_test_add_func("/derive/peaks-on-a-cube", test_peaks_on_a_cube_go_by_steps);
    g_test_add_func("/derive/metropolis", test_metropolis);
    g_test_add_func("/derive/metropolis-edge-cases", test_metropolis_edge_cases);
    g_test_add_func("/derive/reverse", test_reverse);
    g_test_add_func("/derive/lump", test_lump);
    return g_test_run();
}
