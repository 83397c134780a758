/* What fit --orders and fit --drift conclude. */
#include "support/run.h"
#include "support/scratch.h"

static JsonObject *run_drift(const char *input, const char *arguments)
{
    g_autoptr(Run) run = run_markovlab(input, "fit %s --drift --json", arguments);
    g_autoptr(JsonObject) result = run_json(run);
    return json_object_ref(json_object_get_object_member(result, "drift"));
}

static void test_the_drift_order(void)
{
    g_autoptr(JsonObject) supported = run_drift(NULL, "--example moods");
    g_assert_cmpint(json_object_get_int_member(supported, "order"), ==, 2);
    g_autoptr(JsonObject) fitted = run_drift(NULL, "--example moods --order 3");
    g_assert_cmpint(json_object_get_int_member(fitted, "order"), ==, 3);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(fitted, "p_value"), 0.2968, 5e-5);
}

/* One rare step among few steps from its state: the chi-square curve alone gives p below 0.001. */
static void test_one_rare_step_is_no_change(void)
{
    g_autoptr(GString) letters = g_string_new("aab");
    for (int i = 0; i < 400; i++)
        g_string_append_c(letters, i < 201 ? 'c' : 'a');
    g_autoptr(JsonObject) drift = run_drift(letters->str, "- --letters");
    g_assert_cmpfloat(json_object_get_double_member(drift, "chi_square"), >, 11);
    g_assert_cmpfloat(json_object_get_double_member(drift, "p_value"), >, 0.05);
    g_assert_cmpstr(json_object_get_string_member(drift, "method"), ==, "shuffles");
    g_assert_false(json_object_get_boolean_member(drift, "changed"));
}

static void test_a_change_in_thin_counts_is_seen(void)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (int i = 0; i < 16; i++)
        g_string_append(letters, i < 8 ? "aab" : "aac");
    g_autoptr(Run) run = run_markovlab(letters->str, "fit - --letters --drift");
    assert_contains(run->out, "shuffles");
    assert_contains(run->out, "The chain changes");
}

static void test_a_panel_is_halved_by_time(void)
{
    g_autoptr(Run) run = run_markovlab(NULL, "fit %s --column state --by id --drift",
                                       fixture_path("faults/panel-drift.csv"));
    assert_contains(run->out, "The chain changes");
    assert_contains(run->out, "a after a goes from 0.8 to 0.");
}

static void test_too_little_data(void)
{
    g_autoptr(Run) run = run_markovlab("a a b a b b a a b\n", "fit - --orders --drift");
    assert_contains(run->out, "too little of it to be sure");
    assert_contains(run->out, "too little data to tell");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/order-and-drift/drift-order", test_the_drift_order);
    g_test_add_func("/order-and-drift/one-rare-step", test_one_rare_step_is_no_change);
    g_test_add_func("/order-and-drift/thin-change", test_a_change_in_thin_counts_is_seen);
    g_test_add_func("/order-and-drift/too-little", test_too_little_data);
    g_test_add_func("/order-and-drift/panel", test_a_panel_is_halved_by_time);
    return g_test_run();
}
