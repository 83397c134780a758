/* The chains of tests/data/cases against their recorded answers, in fractions and in doubles. */
#include "chain/solve/absorption.h"
#include "chain/solve/hitting.h"
#include "chain/solve/long_run.h"
#include "chain/solve/measures.h"
#include "format/read.h"
#include "support/digits.h"
#include "support/scratch.h"

#include <json-glib/json-glib.h>

typedef struct {
    const char *name;
    JsonObject *answers;
    Arithmetic arithmetic;
} Case;

static Values *parse_vector(JsonObject *object, const char *key)
{
    JsonArray *array = json_object_get_array_member(object, key);
    Values *values = values_new(json_array_get_length(array), true);
    for (guint i = 0; i < values->count; i++) {
        const char *text = json_array_get_string_element(array, i);
        if (g_str_equal(text, "inf"))
            values->real[i] = INFINITY;
        else
            g_assert_cmpint(fmpq_set_str(values->exact + i, text, 10), ==, 0);
    }
    values_round(values);
    return values;
}

static void check_vector(const Case *test, const Values *found, JsonObject *object, const char *key)
{
    g_autoptr(Values) expected = parse_vector(object, key);
    assert_same_digits(found, expected);
    g_assert_true((found->exact != NULL) == (test->arithmetic == ARITHMETIC_EXACT));
    for (size_t i = 0; found->exact && i < found->count; i++)
        g_assert_true(isinf(found->real[i]) || fmpq_equal(found->exact + i, expected->exact + i));
}

static State state_at(const Chain *chain, JsonArray *names, guint index)
{
    return chain_find(chain, json_array_get_string_element(names, index), NULL);
}

static void check_closed_class(const Case *test, const Chain *chain, const Stationary *stationary,
                               State index, JsonObject *expected)
{
    g_autoptr(Values) vector = stationary_vector(stationary, index);
    check_vector(test, vector, expected, "stationary");
    g_autofree bool *reversible = reversible_classes(chain, stationary);
    g_assert_true(reversible[index] == json_object_get_boolean_member(expected, "reversible"));

    JsonArray *groups = json_object_get_array_member(expected, "cyclic_classes");
    for (guint phase = 0; phase < json_array_get_length(groups); phase++) {
        JsonArray *group = json_array_get_array_element(groups, phase);
        for (guint k = 0; k < json_array_get_length(group); k++)
            g_assert_cmpuint(stationary->classes->phase[state_at(chain, group, k)], ==, phase);
    }

    g_autoptr(Matrix) all =
        absorption_find(chain, stationary->classes, test->arithmetic, NULL, NULL);
    g_autoptr(Values) column = values_new(chain->size, all->cells->exact);
    for (State i = 0; i < chain->size; i++) {
        column->real[i] = matrix_row(all, i).real[index];
        if (column->exact)
            fmpq_set(column->exact + i, matrix_row(all, i).exact + index);
    }
    check_vector(test, column, expected, "absorption");
}

static void check_classes(const Case *test, const Chain *chain)
{
    g_autoptr(Stationary) stationary = stationary_find(chain, test->arithmetic, NULL, NULL);
    JsonArray *classes = json_object_get_array_member(test->answers, "classes");
    g_assert_cmpuint(stationary->classes->count, ==, json_array_get_length(classes));
    for (State c = 0; c < stationary->classes->count; c++) {
        const StateClass *class = &stationary->classes->all[c];
        JsonObject *expected = json_array_get_object_element(classes, c);
        JsonArray *members = json_object_get_array_member(expected, "states");
        g_assert_cmpuint(class->size, ==, json_array_get_length(members));
        for (State k = 0; k < class->size; k++)
            g_assert_cmpuint(class->states[k], ==, state_at(chain, members, k));
        g_assert_true(class->closed == json_object_get_boolean_member(expected, "closed"));
        g_assert_cmpint(class->period, ==, json_object_get_int_member(expected, "period"));
        if (class->closed)
            check_closed_class(test, chain, stationary, class->closed_index, expected);
    }
    g_autoptr(Values) times = stationary_return_times(chain, stationary, NULL);
    check_vector(test, times, test->answers, "mean_return");
}

static void check_start(const Case *test, const Chain *chain, JsonObject *expected)
{
    g_autoptr(Values) start = parse_vector(expected, "start");
    g_autoptr(LongRun) run = long_run_find(chain, start, test->arithmetic, NULL, NULL);
    check_vector(test, run->time_average, expected, "time_average");
    if (json_object_get_null_member(expected, "limit"))
        g_assert_null(run->limit);
    else
        check_vector(test, run->limit, expected, "limit");
}

static void check_target(const Case *test, const Chain *chain, JsonObject *expected)
{
    g_autofree bool *target = g_new0(bool, chain->size);
    JsonArray *names = json_object_get_array_member(expected, "target");
    for (guint k = 0; k < json_array_get_length(names); k++)
        target[state_at(chain, names, k)] = true;
    g_autoptr(Hitting) hitting = hitting_find(chain, target, NULL, test->arithmetic, NULL, NULL);
    check_vector(test, hitting->probability, expected, "probability");
    check_vector(test, hitting->mean, expected, "mean");
    check_vector(test, hitting->variance, expected, "variance");
}

static void test_case(gconstpointer data)
{
    const Case *test = data;
    g_autofree char *file = g_strdup_printf("cases/%s.csv", test->name);
    g_autoptr(Chain) chain = read_chain(fixture_path(file), &(ReadOptions){0}, NULL, NULL);
    check_classes(test, chain);
    JsonArray *starts = json_object_get_array_member(test->answers, "starts");
    for (guint i = 0; i < json_array_get_length(starts); i++)
        check_start(test, chain, json_array_get_object_element(starts, i));
    JsonArray *targets = json_object_get_array_member(test->answers, "targets");
    for (guint i = 0; i < json_array_get_length(targets); i++)
        check_target(test, chain, json_array_get_object_element(targets, i));
}

static void add_case(JsonObject *all, const char *name, Arithmetic arithmetic, const char *kind)
{
    g_autofree char *path = g_strdup_printf("/cases/%s/%s", name, kind);
    Case test = {name, json_object_get_object_member(all, name), arithmetic};
    g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), test_case, g_free);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(parser, fixture_path("cases/answers.json"), NULL));
    JsonObject *all = json_node_get_object(json_parser_get_root(parser));
    g_autoptr(GList) names = json_object_get_members(all);
    for (GList *name = names; name; name = name->next) {
        add_case(all, name->data, ARITHMETIC_EXACT, "fractions");
        add_case(all, name->data, ARITHMETIC_FLOAT, "doubles");
    }
    return g_test_run();
}
