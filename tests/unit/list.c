/* Typed lists: of anything, of states, and of a number for each state. */
#include "base/list.h"
#include "base/random.h"
#include "chain/draft.h"
#include "chain/state_values.h"
#include "support/run.h"

static void test_splitting(void)
{
    static const struct {
        ListKind kind;
        const char *text, *items;
    } cases[] = {
        {LIST_OF_NUMBERS, " 0.5  0.5\t1 ", "0.5|0.5|1"},
        {LIST_OF_NUMBERS, "1, 2,\r\n3,", "1|2|3"},
        {LIST_OF_NUMBERS, "0,5; 1", "0,5|1"},
        {LIST_OF_NUMBERS, "(1/2, 1/2)\n", "1/2|1/2"},
        {LIST_OF_NUMBERS, "[[1], [0]]", "1|0"},
        {LIST_OF_NUMBERS, "(1), (2)", "(1)|(2)"},
        {LIST_OF_NUMBERS, " ,, ", ""},
        {LIST_OF_NAMES, "New York, Oslo", "New York|Oslo"},
        {LIST_OF_NAMES, "(0,1),[5,10)", "(0,1)|[5,10)"},
        {LIST_OF_NAMES, "a,b;c", "a,b|c"},
        {LIST_OF_NAMES, "\"a;b\", \" c\"", "a;b| c"},
        {LIST_OF_NAMES, "\"a\\\"b\",\"c\"\"d\",\"\"", "a\"b|c\"d|"},
        {LIST_OF_NAMES, "5\",6\",\"open", "5\"|6\"|\"open"},
        {LIST_OF_WORDS, "3:11, 17:4 5:9;2:8", "3:11|17:4|5:9|2:8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) items = list_split(cases[i].text, cases[i].kind);
        g_autofree char *joined = g_strjoinv("|", items);
        g_assert_cmpstr(joined, ==, cases[i].items);
    }
}

/* A chain of absorbing states, whose names are parted by bars. */
static Chain *chain_of(const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, "|", -1);
    g_autoptr(Draft) draft = draft_new();
    for (char **name = each; *name; name++) {
        State state = draft_add_state(draft, *name, NULL);
        draft_set_ratio(draft, state, state, 1, 1);
    }
    return draft_build(draft, NULL, NULL);
}

static void test_appended_names_come_back(void)
{
    static const char letters[] = "aAb ,;\"\\()=";
    Random random = random_seeded(1, 0);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (int name = 0; name < 8; name++) {
            g_string_append(names, name ? "|" : "");
            for (guint left = 1 + random_below(&random, 3); left > 0; left--)
                g_string_append_c(names, letters[random_below(&random, sizeof letters - 1)]);
        }
        g_autoptr(Chain) chain = chain_of(names->str);
        g_autoptr(GString) list = g_string_new(NULL);
        guint count = 1 + random_below(&random, chain->size);
        for (State i = 0; i < count; i++)
            list_append(list, chain->names[count - 1 - i]);
        g_auto(GStrv) items = list_split(list->str, LIST_OF_NAMES);
        g_autoptr(GArray) states = chain_parse_states(chain, list->str, NULL);
        g_assert_cmpuint(g_strv_length(items), ==, count);
        g_assert_cmpuint(states->len, ==, count);
        for (State i = 0; i < count; i++) {
            g_assert_cmpstr(items[i], ==, chain->names[count - 1 - i]);
            g_assert_cmpuint(g_array_index(states, State, i), ==, count - 1 - i);
        }
    }
}

/* What the text gives, or after a "!" a part of the error. */
typedef struct {
    const char *names, *text, *expected;
} Case;

static void check(const Case *each, const GString *found, const GError *error)
{
    g_test_message("%s", each->text);
    const char *outcome = error ? error->message : found->str;
    if (*each->expected == '!')
        assert_contains(outcome, each->expected + 1);
    else
        g_assert_cmpstr(outcome, ==, each->expected);
}

static void test_states(void)
{
    static const Case cases[] = {
        {"a|b|a,b", "a,b", "a,b"},
        {"a|b|a,b", "a;b", "a|b"},
        {"a|b|a,b", "b,a,b,b", "b|a,b|b"},
        {"a|b|a,b", "\"a\",\"b\"", "a|b"},
        {"a|b|a,b", "b  a", "b|a"},
        {"a|b|a b", "a b", "a b"},
        {"a|b|a b", "A B", "a b"},
        {"a|b", "\"a b\"", "!no state \"a b\""},
        {"a|b|a;b", "a;b", "a|b"},
        {"a|x;y", "x;y,a", "x;y|a"},
        {"a|,| |;", ";", ";"},
        {"a|,| |;", "a,,", "a|,"},
        {"a|,| |;", " ", " "},
        {"(0,1)|(1,1)", "(1,1) (0,1)", "(1,1)|(0,1)"},
        {"New York|Oslo|Århus", "oslo new york, ÅRHUS\n", "Oslo|New York|Århus"},
        {"New York|Oslo", "Oslo, New Yrok", "!no state \"New Yrok\""},
        {"New York|Oslo", "Oslo Bergen", "!no state \"Bergen\""},
        {"ab|AB", "Ab", "!no state \"Ab\""},
        {"a", " , ", "!at least one"},
    };
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        g_autoptr(Chain) chain = chain_of(each->names);
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) states = chain_parse_states(chain, each->text, &error);
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint i = 0; states && i < states->len; i++)
            g_string_append_printf(found, "%s%s", i ? "|" : "",
                                   chain->names[g_array_index(states, State, i)]);
        check(each, found, error);
    }
}

static void check_values(const Case *each, bool is_start)
{
    g_autoptr(Chain) chain = chain_of(each->names);
    g_autoptr(GError) error = NULL;
    g_autoptr(Values) values = is_start ? chain_parse_start(chain, each->text, &error)
                                        : state_values_parse(chain, each->text, "reward", &error);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; values && i < values->count; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", number_shortest(values->real[i]).text);
    check(each, found, error);
}

static void test_values(void)
{
    static const Case cases[] = {
        {"a|b", "[1  -2]", "1 -2"},
        {"a|b", "0,5;1", "0.5 1"},
        {"a|b", "b = 2, A = 1", "1 2"},
        {"a|b", "b = 2  a=1", "1 2"},
        {"a|b", "b=0,5; a=1;", "1 0.5"},
        {"a|b", "b=2\na=1\n", "1 2"},
        {"a|b|a,b", "a,b=3,b=2", "0 2 3"},
        {"x>=5|New York", "new york=2 x>=5=1", "1 2"},
        {"a=1|b", "\"a=1\"=4", "4 0"},
        {"a|b", "reward\n1\n2\n", "1 2"},
        {"a|b", "# in euros, 2024\nstate,reward\r\nb,2,\r\n,,\r\na,1,\r\n", "1 2"},
        {"a|b", "state reward\nb  2\na 1,5\n", "1.5 2"},
        {"a|b", "state;reward\nb;1,200\n", "0 1.2"},
        {"a|b", "b: 2\na: 1\n", "1 2"},
        {"New York|a,b", "New York\t1\n\"a,b\",\"2\"\n", "1 2"},
        {"a|b", ",0\nb,2\na,1\n", "1 2"},
        {"a|b", ",state,reward\n0,b,2\n1,a,1\n", "1 2"},
        {"a|b", "\"\",\"x\"\n\"b\",2\n\"a\",1\n", "1 2"},
        {"a|b|c", "c,a,b\n3,1,2\n", "1 2 3"},
        {"a|b", "b,a\n2,1\n", "1 2"},
        {"1|2", "2,7\n1,5\n", "5 7"},
        {"1|2|3|4", "state,reward\n2,7\n1,5\n", "5 7 0 0"},
        {"1|2|3|4", "2,7\n1,5\n", "!may all be rewards"},
        {"1|2|3", "1,2", "!needs 3 rewards, not 2"},
        {"a|b", "", "!needs 2 rewards, not 0"},
        {"a|b", "x,1\nb,2\n", "!no state \"x\""},
        {"a|b", "a,one\nb,2\n", "!The reward of a"},
        {"a|b", "a\nb,2\n", "!is not a state and one reward"},
        {"a|b", "state,cost,gain\na,1,5\nb,2,6\n", "!is not a state and one reward"},
        {"a|b", "a,\"1,200\"\n", "!thousands or decimals"},
        {"a|b", "sep=;\na;1,5\nb;1.200\n", "!thousands or decimals"},
        {"a|b", "1,a\n2,b\n", "!is not a state and one reward"},
        {"a|b", "New York,1\n", "!no state \"New York\""},
        {"a|b", "a,1\nA,2\n", "!two rewards"},
        {"a|b", "a=1,2", "!names no state"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_values(cases + i, false);
}

static void test_start(void)
{
    static const Case cases[] = {
        {"a|b", "0.5  0.5", "0.5 0.5"},
        {"a|b", "(0,25; 0,75)", "0.25 0.75"},
        {"a|b|c", "c=1/2,a=1/2", "0.5 0 0.5"},
        {"a|b|c", "b=25% c=3/4", "0 0.25 0.75"},
        {"a|b c", "\"B C\"", "0 1"},
        {"a|x=1", "x=1", "0 1"},
        {"1,0|0,1", "0,1", "0 1"},
        {"a|b", "a=1/2", "!start"},
        {"a|b", "a=0", "!start"},
        {"a|b", "z=1", "!no state \"z\""},
        {"a|b", "1 0 0", "!3 probabilities for 2 states"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_values(cases + i, true);
}

static void test_families(void)
{
    static const char *const pairs[][2] = {
        {"birth-death 2 --up '0,5;0,25' --down '[1/4  1/2]'",
         "birth-death 2 --up 0.5,0.25 --down 1/4,1/2"},
        {"snakes 12 --jumps '3:11; 9:4'", "snakes 12 --jumps 3:11,9:4"},
        {"pattern 'HHT THH'", "pattern HHT,THH"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(Run) typed = run_markovlab(NULL, "new %s --json", pairs[i][0]);
        g_autoptr(Run) plain = run_markovlab(NULL, "new %s --json", pairs[i][1]);
        g_assert_cmpint(typed->status, ==, 0);
        g_assert_cmpstr(typed->out, ==, plain->out);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/list/splitting", test_splitting);
    g_test_add_func("/list/appended-names-come-back", test_appended_names_come_back);
    g_test_add_func("/list/states", test_states);
    g_test_add_func("/list/values", test_values);
    g_test_add_func("/list/start", test_start);
    g_test_add_func("/list/families", test_families);
    return g_test_run();
}
