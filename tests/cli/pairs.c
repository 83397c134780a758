#include "support/run.h"

#include <string.h>

static void test_key_space(void)
{
    g_autoptr(Run) all = run_markovlab(NULL, "pairs --json");
    assert_member(all, "keys", "\"304888344611713860501504000000\"");
    g_autoptr(Run) three = run_markovlab(NULL, "pairs --json --no-stops --symbols 3");
    assert_member(three, "keys", "\"15600\"");
    g_autoptr(Run) too_many = run_markovlab(NULL, "pairs --symbols 29");
    assert_refused(too_many, 2, "--symbols");
}

static void test_counts(void)
{
    g_autoptr(Run) run = run_markovlab(NULL, "pairs --example hus --top 2 --json --exact");
    assert_member(run, "pairs", "17");
    assert_member(run, "distinct", "15");
    assert_member(run, "commonest",
                  "[{\"pair\":\"er\",\"count\":2,\"first_count\":3,\"probability\":\"2/3\"},"
                  "{\"pair\":\"r␣\",\"count\":2,\"first_count\":2,\"probability\":\"1\"}]");
}

static void test_matrix(void)
{
    g_autoptr(Run) plain = run_markovlab("aaab", "pairs - --no-spaces --matrix --json --exact");
    assert_member(plain, "matrix", "[[\"2/3\",\"1/3\"],[\"0\",\"1\"]]");
    g_autoptr(Run) smooth =
        run_markovlab("aaab", "pairs - --no-spaces --matrix --epsilon 1 --json --exact");
    assert_member(smooth, "matrix", "[[\"3/5\",\"2/5\"],[\"1/2\",\"1/2\"]]");
}

static void test_score(void)
{
    /* M(s,e)·M(e,t)·M(t,e)·M(e,h) = 1/2 · 2/4 · 2/4 · 1/4 */
    const char *text = "setsttehetea";
    g_autoptr(Run) run = run_markovlab(text, "pairs - --score seteh --json --exact");
    assert_member(run, "probability", "\"1/32\"");
    g_autoptr(Run) unseen = run_markovlab(text, "pairs - --score ss --json");
    assert_member(unseen, "log_probability", "null");
    assert_contains(unseen->err, "--epsilon");
    g_autoptr(Run) foreign = run_markovlab(text, "pairs - --score sez");
    assert_refused(foreign, 1, "\"z\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pairs/key-space", test_key_space);
    g_test_add_func("/pairs/counts", test_counts);
    g_test_add_func("/pairs/matrix", test_matrix);
    g_test_add_func("/pairs/score", test_score);
    return g_test_run();
}
