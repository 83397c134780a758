#include "support/run.h"

#include <string.h>

static void assert_rank(const char *links, const char *options, const char *expected)
{
    g_autoptr(Run) run = run_markovlab(links, "rank %s --json --exact", options);
    assert_member(run, "rank", expected);
}

static void test_lecture(void)
{
    assert_rank(NULL, "--example pages", "[\"659/1769\",\"27713/141520\",\"2789/7076\",\"3/80\"]");
    assert_rank(NULL, "--example pages --top 1", "[\"2789/7076\"]");
    g_autoptr(Run) table = run_markovlab(NULL, "rank --example pages");
    g_assert_true(strstr(table->out, "2789/7076") < strstr(table->out, "659/1769"));
}

static void test_links(void)
{
    assert_rank("a b\n", "- --damping 0.5", "[\"2/5\",\"3/5\"]");
    assert_rank("a b\na b\na a\nb a\n", "- --damping 1", "[\"3/5\",\"2/5\"]");
    assert_rank("a b\nb c\n", "- --damping 0", "[\"1/3\",\"1/3\",\"1/3\"]");
}

static void test_traps_at_damping_one(void)
{
    g_autoptr(Run) run = run_markovlab("a b\nb b\nc c\n", "rank - -d 1 --json --exact");
    assert_member(run, "rank", "[\"0\",\"2/3\",\"1/3\"]");
    assert_contains(run->err, "trapped in one of 2 groups");
}

static void test_refusals(void)
{
    g_autoptr(Run) damping = run_markovlab(NULL, "rank --example pages --damping 1.1");
    assert_refused(damping, 2, "from 0 to 1");
    g_autoptr(Run) negative = run_markovlab("a b -1\nb a 1\n", "rank -");
    assert_refused(negative, 1, "negative");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rank/lecture", test_lecture);
    g_test_add_func("/rank/links", test_links);
    g_test_add_func("/rank/traps-at-damping-one", test_traps_at_damping_one);
    g_test_add_func("/rank/refusals", test_refusals);
    return g_test_run();
}
