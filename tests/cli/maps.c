#include "support/run.h"

#include <string.h>

/* Asserts success and well-formed XML. */
static Run *drawn(const char *input, const char *command)
{
    Run *run = run_shell(input, command);
    g_assert_cmpint(run->status, ==, 0);
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    g_assert_true(g_markup_parse_context_parse(context, run->out, -1, NULL));
    g_assert_true(g_markup_parse_context_end_parse(context, NULL));
    g_assert_null(strstr(run->out, "nan"));
    return run;
}

static void test_large_chains_are_drawn_as_maps(void)
{
    static const char *const cases[][2] = {
        {"snakes 100", "↗84<"},
        {"ehrenfest 5000", ">the long run<"},
        {"ring 90", ">fewest steps from 1<"},
        {"grid 40 --ends absorb", ">mean steps to the end<"},
        {"random 1200", ">the matrix"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command =
            g_strdup_printf("markovlab new %s | markovlab export - --to svg", cases[i][0]);
        g_autoptr(Run) run = drawn(NULL, command);
        assert_contains(run->out, cases[i][1]);
    }
}

static void test_a_result_is_drawn_and_names_stay_text(void)
{
    g_autoptr(Run) run = drawn("from,to,p\n<b>,a&b,1\na&b,<b>,0.5\na&b,c,0.5\nc,c,1\n",
                               "markovlab hit - --target c -o hit.svg && cat hit.svg");
    assert_contains(run->out, ">&lt;b&gt;</text>");
    assert_contains(run->out, ">mean steps</text>");
}

static void test_other_results_are_refused(void)
{
    g_autoptr(Run) run = run_markovlab(NULL, "spectrum --example weather --to svg");
    assert_refused(run, 2, "a number for each state");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/maps/chains", test_large_chains_are_drawn_as_maps);
    g_test_add_func("/maps/result", test_a_result_is_drawn_and_names_stay_text);
    g_test_add_func("/maps/refused", test_other_results_are_refused);
    return g_test_run();
}
