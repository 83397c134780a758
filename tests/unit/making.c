/* Ranks and derived chains on seeded random input: doubles against fractions, and both against the
 * defining equations. */
#include "base/fraction.h"
#include "base/random.h"
#include "chain/make/family.h"
#include "chain/make/metropolis.h"
#include "chain/make/reverse.h"
#include "chain/solve/rank.h"
#include "chain/solve/rank_sweeps.h"
#include "chain/solve/stationary.h"

#include <math.h>

static void assert_close(double actual, double expected, double share)
{
    g_assert_cmpfloat(fabs(actual - expected), <=, share * expected);
}

static void assert_same_chain(const Chain *a, const Chain *b)
{
    g_assert_cmpuint(chain_edge_count(a), ==, chain_edge_count(b));
    for (size_t e = 0; e < chain_edge_count(a); e++) {
        g_assert_cmpuint(a->target[e], ==, b->target[e]);
        assert_close(a->probability[e], b->probability[e], 1e-10);
    }
}

static Chain *built(Draft *made)
{
    g_autoptr(Draft) draft = made;
    g_autoptr(GError) error = NULL;
    Chain *chain = draft_build(draft, NULL, &error);
    g_assert_no_error(error);
    return chain;
}

static Chain *member(const char *family, const char *size, guint64 seed)
{
    FamilyRequest request = {.argument = size, .seed = seed};
    return built(family_make(family_find(family, NULL), &request, NULL));
}

/* With pages that have no links, self-links, and a few that get most of them. */
static Chain *random_links(State size, guint64 seed)
{
    Random random = random_seeded(seed, 0);
    g_autoptr(Draft) draft = draft_new();
    for (State page = 0; page < size; page++)
        draft_add_state(draft, number_shortest(page).text, NULL);
    for (State page = 0; page < size; page++)
        for (State links = random_below(&random, 5); links > 0; links--)
            draft_set_ratio(draft, page, random_below(&random, 1 + random_below(&random, size)),
                            1 + random_below(&random, 3), 1);
    return draft_build_links(draft, NULL, NULL);
}

static void test_sweeps_match_fractions(void)
{
    const char *const dampings[] = {"0", "0.5", "0.85", "0.99"};
    for (guint64 seed = 0; seed < 20; seed++) {
        g_autoptr(Chain) links = random_links(40, seed);
        g_auto(Fraction) damping = FRACTION(0, 1);
        g_assert_true(
            number_parse_exact(dampings[seed % 4], strlen(dampings[seed % 4]), &damping, NULL));
        double real = number_from_fraction(&damping);
        g_autoptr(Values) exact = rank_pages(links, &damping, NULL, ARITHMETIC_EXACT, NULL, NULL);
        g_autoptr(Values) swept = rank_by_sweeps(links, real, 1 - real, NULL, 5000, NULL, NULL);
        for (State page = 0; page < links->size; page++)
            assert_close(swept->real[page], exact->real[page], 5e-9);

        g_autofree State *best = rank_best(exact, links->size);
        for (State i = 1; i < links->size; i++)
            g_assert_cmpint(fmpq_cmp(exact->exact + best[i - 1], exact->exact + best[i]), >=, 0);
    }
}

/* Two traps make sweeps hopeless near damping 1. Half the other pages feed each. */
static void test_damping_near_one(void)
{
    enum {
        SIZE = 1000
    };
    g_autoptr(Draft) draft = draft_new();
    for (State page = 0; page < SIZE; page++)
        draft_add_state(draft, number_shortest(page).text, NULL);
    for (State page = 0; page < SIZE; page++)
        draft_set_ratio(draft, page, page < 4 ? page ^ 1 : page % 4 ? 0 : 2, 1, 1);
    g_autoptr(Chain) links = draft_build_links(draft, NULL, NULL);
    g_auto(Fraction) damping = FRACTION(0, 1);
    number_parse_exact("0.99999999999999999999", 22, &damping, NULL);
    g_autoptr(Values) rank = rank_pages(links, &damping, NULL, ARITHMETIC_FLOAT, NULL, NULL);
    assert_close(rank->real[0], (2 + 747) / 2000.0, 1e-9);
    assert_close(rank->real[3], (2 + 249) / 2000.0, 1e-9);
    assert_close(rank->real[SIZE - 1], 1e-23, 1e-9);
}

static void test_metropolis_hits_its_weights(void)
{
    for (guint64 seed = 0; seed < 10; seed++) {
        g_autoptr(Chain) proposal = member("grid", "3x4", 0);
        Random random = random_seeded(seed, 1);
        g_autoptr(Values) weights = values_new(proposal->size, true);
        for (State state = 0; state < proposal->size; state++)
            fmpq_set_si(weights->exact + state, 1 + random_below(&random, 9), 7);
        values_round(weights);
        g_autoptr(Chain) exact =
            built(metropolis_kernel(proposal, weights, ARITHMETIC_EXACT, NULL, NULL));
        g_autoptr(Chain) real =
            built(metropolis_kernel(proposal, weights, ARITHMETIC_FLOAT, NULL, NULL));
        assert_same_chain(real, exact);
        g_autoptr(Stationary) found = stationary_find(exact, ARITHMETIC_AUTO, NULL, NULL);
        for (State state = 0; state < proposal->size; state++)
            assert_close(found->share->real[state] / found->share->real[0],
                         weights->real[state] / weights->real[0], 1e-12);
    }
}

static void test_reversing_twice(void)
{
    for (guint64 seed = 0; seed < 10; seed++) {
        g_autoptr(Chain) chain = member("random", "12", seed);
        g_autoptr(Chain) once = built(reverse_chain(chain, ARITHMETIC_EXACT, NULL, NULL));
        g_autoptr(Chain) twice = built(reverse_chain(once, ARITHMETIC_FLOAT, NULL, NULL));
        assert_same_chain(twice, chain);
    }
}

static void test_reversing_a_deep_chain(void)
{
    g_autoptr(Chain) urns = member("ehrenfest", "2000", 0);
    g_autoptr(Chain) reversed = built(reverse_chain(urns, ARITHMETIC_AUTO, NULL, NULL));
    assert_same_chain(reversed, urns);
}

static void test_each_place_has_one_state(void)
{
    for (const Family *family = families; family->name; family++)
        for (int size = 2; size < 14 && family->example && *family->placeholder == 'N'; size++) {
            if (g_str_equal(family->name, "shuffle") && size > 5)
                break;
            NumberText argument = number_shortest(size);
            g_autoptr(Draft) draft =
                family_make(family, &(FamilyRequest){.argument = argument.text}, NULL);
            g_autoptr(Chain) chain = built(draft_copy(draft));
            g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
            Position at;
            for (State state = 0; state < chain->size && draft_position(draft, state, &at); state++)
                g_assert_true(
                    g_hash_table_add(taken, GINT_TO_POINTER(at.row * 1000 + at.column + 1)));
        }
}

static void test_beginnings_keep_their_family(void)
{
    static const char *const cases[][2] = {{"b", "birth-death"}, {"s", "snakes"},
                                           {"br", "branching"},  {"sh", "shuffle"},
                                           {"h", "hypercube"},   {"ri", "ring"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(family_find(cases[i][0], NULL)->name, ==, cases[i][1]);
    g_assert_null(family_find("r", NULL));
}

static void test_long_fractions_become_doubles(void)
{
    FamilyRequest request = {.argument = "60", .settings[SETTING_DEGREE] = "all"};
    g_autoptr(Chain) dense = built(family_make(family_find("random", NULL), &request, NULL));
    Draft *rounded = reverse_chain(dense, ARITHMETIC_AUTO, NULL, NULL);
    Draft *exact = reverse_chain(dense, ARITHMETIC_EXACT, NULL, NULL);
    g_assert_true(!draft_is_exact(rounded) && draft_is_exact(exact));
    g_autoptr(Chain) first = built(rounded), second = built(exact);
    assert_same_chain(first, second);

    g_autoptr(Chain) urns = member("ehrenfest", "200", 0);
    g_autoptr(Draft) same = reverse_chain(urns, ARITHMETIC_AUTO, NULL, NULL);
    g_assert_true(draft_is_exact(same));

    g_autoptr(Values) weights = values_new(dense->size, true);
    for (State i = 0; i < dense->size; i++) {
        fmpq_set_si(weights->exact + i, 1000 + i, 1001);
        fmpq_pow_si(weights->exact + i, weights->exact + i, 60);
    }
    values_round(weights);
    rounded = metropolis_kernel(dense, weights, ARITHMETIC_AUTO, NULL, NULL);
    exact = metropolis_kernel(dense, weights, ARITHMETIC_EXACT, NULL, NULL);
    g_assert_true(!draft_is_exact(rounded) && draft_is_exact(exact));
    g_autoptr(Chain) third = built(rounded), fourth = built(exact);
    assert_same_chain(third, fourth);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/making/sweeps-match-fractions", test_sweeps_match_fractions);
    g_test_add_func("/making/damping-near-one", test_damping_near_one);
    g_test_add_func("/making/metropolis", test_metropolis_hits_its_weights);
    g_test_add_func("/making/reversing-twice", test_reversing_twice);
    g_test_add_func("/making/reversing-a-deep-chain", test_reversing_a_deep_chain);
    g_test_add_func("/making/places", test_each_place_has_one_state);
    g_test_add_func("/making/beginnings-keep-their-family", test_beginnings_keep_their_family);
    g_test_add_func("/making/long-fractions-become-doubles", test_long_fractions_become_doubles);
    return g_test_run();
}
