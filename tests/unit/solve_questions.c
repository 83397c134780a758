/* A course's questions: worked examples, hard and large chains, and seeded random ones on which
 * fractions are held to the definitions and doubles to fractions. */
#include "base/fraction.h"
#include "chain/draft.h"
#include "chain/solve/arrival.h"
#include "chain/solve/ergodic.h"
#include "chain/solve/hitting.h"
#include "chain/solve/passage.h"
#include "chain/solve/rank.h"
#include "chain/solve/rank_sweeps.h"
#include "chain/solve/reward.h"
#include "chain/solve/stationary.h"
#include "chain/state_values.h"
#include "format/read.h"
#include "support/digits.h"
#include "support/sample_chains.h"
#include "support/scratch.h"

#define FOR_EVER G_GUINT64_CONSTANT(1000000000000000000)

static Chain *read_case(const char *name)
{
    g_autofree char *file = g_strconcat("cases/", name, NULL);
    return read_chain(fixture_path(file), &(ReadOptions){0}, NULL, NULL);
}

static bool *only(const Chain *chain, State state)
{
    bool *set = g_new0(bool, chain->size);
    set[state] = true;
    return set;
}

static void test_gambler(void)
{
    g_autoptr(Chain) chain = chain_of_family("gambler", "4", NULL);
    g_autofree bool *rich = only(chain, 4), *low = only(chain, 1);
    g_autofree bool *ends = chain_parse_set(chain, "0,4", NULL);
    g_autoptr(Hitting) plain = hitting_find(chain, rich, NULL, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(plain->mean_if_reached, "nan 5 4 7/3 0");
    g_autoptr(Hitting) wary = hitting_find(chain, rich, low, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(wary->probability, "0 0 1/3 2/3 1");
    assert_fractions(wary->mean, "inf inf inf inf 0");
    assert_fractions(wary->mean_if_reached, "nan nan 8/3 5/3 0");
    g_autoptr(Matrix) first = hitting_first(chain, ends, NULL, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(first->cells, "1 0 3/4 1/4 1/2 1/2 1/4 3/4 0 1");
    g_autoptr(Arrival) table = arrival_table(chain, rich, NULL, 3, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(table->at->cells, "0 0 0 0 1 0 0 0 1/2 0 0 0 1/4 0 0 0 1/8 0 1/8 0");
    g_autoptr(Arrival) third = arrival_find(chain, rich, NULL, 3, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(third->arrived->cells, "0 1/8 1/4 5/8 1");

    g_autoptr(GError) error = NULL;
    g_assert_null(hitting_find(chain, ends, rich, ARITHMETIC_AUTO, NULL, &error));
    g_assert_nonnull(strstr(error->message, "\"4\" is both"));
    g_clear_error(&error);
    g_assert_null(ergodic_fundamental(chain, ARITHMETIC_AUTO, NULL, &error));
    g_assert_nonnull(strstr(error->message, "this chain has 2"));
    g_clear_error(&error);
    g_assert_null(arrival_table(chain, rich, NULL, FOR_EVER, ARITHMETIC_AUTO, NULL, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_LIMIT);
    g_clear_error(&error);
    g_assert_null(arrival_find(chain, rich, NULL, FOR_EVER, ARITHMETIC_EXACT, NULL, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_LIMIT);
}

static void test_oz(void)
{
    g_autoptr(Chain) chain = chain_of_text("[1/2 1/4 1/4; 1/2 0 1/2; 1/4 1/4 1/2]");
    g_autoptr(Matrix) times = passage_times(chain, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(times->cells, "0 4 10/3 8/3 0 8/3 10/3 4 0");
    g_autoptr(Matrix) z = ergodic_fundamental(chain, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(z->cells, "86/75 1/25 -14/75 2/25 21/25 2/25 -14/75 1/25 86/75");
}

static void test_cohort(void)
{
    g_autoptr(Chain) chain = chain_of_text("[.9 .1; 0 1]");
    g_autoptr(Values) reward = state_values_parse(chain, "100,0", "reward", NULL);
    g_autoptr(Values) ten =
        reward_within(chain, reward, 10, NULL, NULL, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(ten, "6513215599/10000000 0");
    g_autoptr(Values) all = reward_within(chain, reward, FOR_EVER, &FRACTION(100, 103), NULL,
                                          ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(all->real[0], 10300.0 / 13);
}

/* The textbook's (1 - ε)^t, where 1 - ε rounds to 1. */
static void test_slow_leak(void)
{
    g_autoptr(Chain) chain = chain_of_text("markovlab chain 1\na -> a *\na -> b 1e-17\nb -> b 1\n");
    g_autofree bool *target = only(chain, 1);
    g_autoptr(Arrival) late =
        arrival_find(chain, target, NULL, FOR_EVER, ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(late->arrived->cells->real[0], -expm1(-10));
    assert_digits(late->at->cells->real[0], exp(-10) * 1e-17);
    g_autoptr(Values) reward = state_values_parse(chain, "1,0", "reward", NULL);
    g_auto(Fraction) discount = FRACTION(0, 1);
    fmpq_set_si(&discount, 99999999999999999, 100000000000000000);
    g_autoptr(Values) total =
        reward_within(chain, reward, FOR_EVER / 10, &discount, NULL, ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(total->real[0], -expm1(-2) / 2e-17);
}

static void test_fair_game(void)
{
    g_autoptr(Chain) chain = chain_of_text("[.7 .3 0; .2 .6 .2; 0 .3 .7]");
    g_autoptr(Values) reward = state_values_parse(chain, "1,0,-1", "reward", NULL);
    g_autoptr(Values) rescued =
        reward_within(chain, reward, 5000, NULL, NULL, ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(rescued->real[0], 1 / 0.3);
    assert_digits(rescued->real[1], 0);
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(Values) lost =
        reward_within(chain, reward, FOR_EVER, NULL, NULL, ARITHMETIC_AUTO, progress, NULL);
    g_autofree char *notice = progress_take_notice(progress);
    g_assert_true(isnan(lost->real[0]));
    g_assert_nonnull(strstr(notice, "cancel"));
}

static Draft *numbered_states(State size)
{
    Draft *draft = draft_new();
    for (State i = 0; i < size; i++)
        draft_add_state(draft, number_shortest(i).text, NULL);
    return draft;
}

/* Too many states to square. Each leads to two of the other parity, and all are equally likely. */
static void test_large_and_late(void)
{
    const State size = 6000;
    g_autoptr(Draft) draft = numbered_states(size);
    for (State i = 0; i < size; i++) {
        draft_set_ratio(draft, i, (i + 1) % size, 1, 2);
        draft_set_ratio(draft, i, (i * 77 + 3) % size, 1, 2);
    }
    g_autoptr(Chain) chain = draft_build_weights(draft, NULL, NULL);
    g_autoptr(Values) reward = values_new(size, false);
    for (State i = 0; i < size; i++)
        reward->real[i] = i % 2 ? 3 : 1;
    const guint64 times[] = {100000001, FOR_EVER};
    for (size_t k = 0; k < G_N_ELEMENTS(times); k++) {
        g_autoptr(Values) total =
            reward_within(chain, reward, times[k], NULL, NULL, ARITHMETIC_AUTO, NULL, NULL);
        assert_digits(total->real[0], 2 * (double)times[k] - 1);
        assert_digits(total->real[1], 2 * (double)times[k] + 1);
    }
    g_autoptr(Values) discounted = reward_within(chain, reward, FOR_EVER, &FRACTION(999, 1000),
                                                 NULL, ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(discounted->real[0], (1 + 3 * 0.999) / (1 - 0.999 * 0.999));

    g_autofree bool *target = only(chain, 0), *avoid = only(chain, 7);
    g_autoptr(Hitting) ever = hitting_find(chain, target, avoid, ARITHMETIC_AUTO, NULL, NULL);
    g_autoptr(Arrival) late =
        arrival_find(chain, target, avoid, FOR_EVER, ARITHMETIC_AUTO, NULL, NULL);
    assert_same_digits(late->arrived->cells, ever->probability);
    assert_digits(late->at->cells->real[1], 0);
}

static void check_hitting(const Chain *chain, const bool *target, const bool *avoid)
{
    g_autoptr(Hitting) exact = hitting_find(chain, target, avoid, ARITHMETIC_EXACT, NULL, NULL);
    g_autoptr(Hitting) rounded = hitting_find(chain, target, avoid, ARITHMETIC_FLOAT, NULL, NULL);
    g_autoptr(Matrix) first = hitting_first(chain, target, avoid, ARITHMETIC_EXACT, NULL, NULL);
    g_autoptr(Matrix) near = hitting_first(chain, target, avoid, ARITHMETIC_FLOAT, NULL, NULL);
    assert_same_digits(near->cells, first->cells);
    for (State i = 0; i < chain->size; i++) {
        g_auto(Fraction) sum = FRACTION(0, 1);
        for (size_t k = 0; k < first->columns; k++)
            fmpq_add(&sum, &sum, matrix_row(first, i).exact + k);
        g_assert_true(fmpq_equal(&sum, exact->probability->exact + i));
        g_assert_true(!isnan(exact->mean_if_reached->real[i]) == !fmpq_is_zero(&sum));
        g_assert_true(!avoid[i] || fmpq_is_zero(&sum));
    }
    if (rounded)
        assert_same_digits(rounded->mean_if_reached, exact->mean_if_reached);
}

/* A chance of just 1e-300 may be rounded to either side of what is shown. */
static void assert_same_chances(const Values *found, const Values *expected)
{
    for (size_t i = 0; i < found->count; i++)
        assert_digits(fmax(found->real[i], SMALLEST_RESULT),
                      fmax(expected->real[i], SMALLEST_RESULT));
}

/* The table is always stepped, and a late time alone is reached by squaring. */
static void check_arrival(const Chain *chain, const bool *target, const bool *avoid, guint64 time)
{
    g_autoptr(Arrival) table =
        arrival_table(chain, target, avoid, time, ARITHMETIC_FLOAT, NULL, NULL);
    Values arrived = matrix_row(table->arrived, time), at = matrix_row(table->at, time);
    for (Arithmetic kind = time < 150 ? ARITHMETIC_EXACT : ARITHMETIC_FLOAT;
         kind <= ARITHMETIC_FLOAT; kind++) {
        g_autoptr(Arrival) found = arrival_find(chain, target, avoid, time, kind, NULL, NULL);
        assert_same_chances(found->arrived->cells, &arrived);
        assert_same_chances(found->at->cells, &at);
    }
}

static void check_passage(const Chain *chain)
{
    g_autoptr(Matrix) exact = passage_times(chain, ARITHMETIC_EXACT, NULL, NULL);
    g_autoptr(Matrix) rounded = passage_times(chain, ARITHMETIC_FLOAT, NULL, NULL);
    assert_same_digits(rounded->cells, exact->cells);
}

static void check_z(const Chain *chain)
{
    g_autoptr(Matrix) exact = ergodic_fundamental(chain, ARITHMETIC_EXACT, NULL, NULL);
    g_autoptr(Matrix) rounded = ergodic_fundamental(chain, ARITHMETIC_FLOAT, NULL, NULL);
    g_assert_true(!exact == !rounded);
    if (!exact)
        return;
    assert_same_digits(rounded->cells, exact->cells);

    /* Z - A·Z + 1π = I */
    g_autoptr(Stationary) stationary = stationary_find(chain, ARITHMETIC_EXACT, NULL, NULL);
    const fmpq *chances;
    chain_choose_fractions(chain, ARITHMETIC_EXACT, &chances, NULL);
    for (State j = 0; j < MIN(chain->size, 10); j++) {
        g_auto(Fraction) weighted = FRACTION(0, 1);
        for (State i = 0; i < chain->size; i++) {
            g_auto(Fraction) sum = FRACTION(0, 1);
            fmpq_add(&sum, matrix_row(exact, i).exact + j, stationary->share->exact + j);
            for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++)
                fmpq_submul(&sum, chances + e, matrix_row(exact, chain->target[e]).exact + j);
            g_assert_cmpint(fmpq_cmp_ui(&sum, i == j), ==, 0);
            fmpq_addmul(&weighted, stationary->share->exact + i, matrix_row(exact, i).exact + j);
        }
        g_assert_true(fmpq_equal(&weighted, stationary->share->exact + j));
    }
}

static void check_rewards(const Chain *chain, const bool *target, Random *random)
{
    g_autoptr(Values) reward = values_new(chain->size, true);
    for (State i = 0; i < chain->size; i++)
        fmpq_set_si(reward->exact + i, (slong)random_below(random, 6) - 1, 7);
    values_round(reward);
    g_auto(Fraction) discount = FRACTION(0, 1);
    fmpq_set_si(&discount, random_below(random, 7), 5);
    guint64 steps = random_below(random, 140);
    g_autoptr(Values) exact =
        reward_within(chain, reward, steps, &discount, target, ARITHMETIC_EXACT, NULL, NULL);
    g_autoptr(Values) longer =
        reward_within(chain, reward, steps + 1, &discount, target, ARITHMETIC_EXACT, NULL, NULL);
    g_autoptr(Values) rounded =
        reward_within(chain, reward, steps, &discount, target, ARITHMETIC_FLOAT, NULL, NULL);
    assert_same_digits(rounded, exact);
    const fmpq *chances;
    chain_choose_fractions(chain, ARITHMETIC_EXACT, &chances, NULL);
    for (State i = 0; i < chain->size; i++) {
        g_auto(Fraction) sum = FRACTION(0, 1);
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++)
            fmpq_addmul(&sum, chances + e, exact->exact + chain->target[e]);
        fmpq_mul(&sum, &sum, &discount);
        fmpq_add(&sum, &sum, reward->exact + i);
        g_assert_true(target && target[i] ? fmpq_is_zero(longer->exact + i)
                                          : fmpq_equal(&sum, longer->exact + i));
    }
}

static void check_all(const Chain *chain, Random *random)
{
    g_autofree bool *target = only(chain, random_below(random, chain->size));
    g_autofree bool *avoid = g_new0(bool, chain->size);
    target[random_below(random, chain->size)] = true;
    State other = random_below(random, chain->size);
    avoid[other] = !target[other];
    check_hitting(chain, target, avoid);
    check_arrival(chain, target, avoid, random_below(random, 110));
    check_arrival(chain, target, NULL, 200 + random_below(random, 1000));
    check_passage(chain);
    check_z(chain);
    check_rewards(chain, random_below(random, 2) ? target : NULL, random);
}

static void test_random_chains(void)
{
    for (guint64 seed = 0; seed < (g_test_slow() ? 1000 : 60); seed++) {
        Random random = random_seeded(seed, 0);
        g_autoptr(Chain) chain = chain_at_random(&random);
        check_all(chain, &random);
    }
}

static void test_cases(void)
{
    g_autoptr(GDir) folder = g_dir_open(fixture_path("cases"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".csv")) {
            Random random = random_seeded(g_str_hash(name), 0);
            g_autoptr(Chain) chain = read_case(name);
            check_all(chain, &random);
        }
}

/* Against one target at a time, at sizes where the work goes through BLAS. */
static void test_larger_passages(void)
{
    for (guint seed = 0; seed < 12; seed++) {
        Random random = random_seeded(seed, 1);
        State size = 70 + random_below(&random, 60);
        g_autoptr(Draft) draft = numbered_states(size);
        for (State i = 0; i < size; i++)
            for (guint64 k = 1 + random_below(&random, 2 + seed % 3 * 2); k > 0; k--)
                draft_set_real(draft, i, (i + size - 3 + random_below(&random, 8)) % size,
                               pow(10, -(double)random_below(&random, 1 + seed % 4 * 12)));
        g_autoptr(Chain) chain = draft_build_weights(draft, NULL, NULL);
        g_autoptr(Matrix) times = passage_times(chain, ARITHMETIC_AUTO, NULL, NULL);
        for (State j = 0; j < size; j++) {
            g_autofree bool *target = only(chain, j);
            g_autoptr(Hitting) hit = hitting_find(chain, target, NULL, ARITHMETIC_AUTO, NULL, NULL);
            for (State i = 0; hit && i < size; i++)
                assert_digits(matrix_row(times, i).real[j], hit->mean->real[i]);
        }
    }
}

/* Rows that differ in the ninth digit leave all of Z but its diagonal to cancellation. */
static void test_z_that_cancels(void)
{
    const State size = 20;
    for (guint64 spread = 1; spread <= 10000; spread *= 100) {
        Random random = random_seeded(spread, 2);
        g_autoptr(Draft) draft = numbered_states(size);
        for (State cell = 0; cell < size * size; cell++)
            draft_set_ratio(draft, cell / size, cell % size,
                            1000000000 + random_below(&random, (guint32)spread), 1);
        g_autoptr(Chain) chain = draft_build_weights(draft, NULL, NULL);
        check_z(chain);
    }
}

static void test_personal_ranks(void)
{
    g_autoptr(Draft) draft = numbered_states(4);
    const State links[][2] = {{0, 1}, {0, 2}, {1, 2}, {2, 0}, {3, 2}};
    for (size_t k = 0; k < G_N_ELEMENTS(links); k++)
        draft_set_ratio(draft, links[k][0], links[k][1], 1, 1);
    g_autoptr(Chain) pages = draft_build_links(draft, NULL, NULL);
    g_autoptr(Values) last = state_values_parse(pages, "0,0,0,2", "weight", NULL);
    g_autoptr(Values) rank =
        rank_pages(pages, &FRACTION(17, 20), last, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(rank, "578/1769 4913/35380 680/1769 3/20");

    draft_clear_row(draft, 2);
    g_autoptr(Chain) dead_end = draft_build_links(draft, NULL, NULL);
    g_autoptr(Values) kept =
        rank_pages(dead_end, &FRACTION(1, 2), last, ARITHMETIC_AUTO, NULL, NULL);
    assert_fractions(kept, "0 0 1/3 2/3");
    g_autoptr(Values) none = values_new(4, true);
    g_assert_null(rank_pages(pages, &FRACTION(1, 2), none, ARITHMETIC_AUTO, NULL, NULL));
}

static void test_personal_sweeps(void)
{
    const State size = 50;
    for (guint64 seed = 0; seed < 30; seed++) {
        Random random = random_seeded(seed, 3);
        g_autoptr(Draft) draft = numbered_states(size);
        g_autoptr(Values) landing = values_new(size, true);
        for (State k = 0; k < 3 * size; k++)
            draft_set_text(draft, random_below(&random, size), random_below(&random, size),
                           k % 3 ? "1" : (seed % 2 ? "1e-120" : "3"), NULL);
        for (State k = 0; k < 2; k++)
            fmpq_set_si(landing->exact + random_below(&random, size / 2) + k * size / 2, 1 + k, 3);
        values_round(landing);
        g_autoptr(Chain) links = draft_build_links(draft, NULL, NULL);
        g_autoptr(Values) exact =
            rank_pages(links, &FRACTION(17, 20), landing, ARITHMETIC_EXACT, NULL, NULL);
        g_autoptr(Values) swept = rank_by_sweeps(links, 0.85, 0.15, landing->real, 400, NULL, NULL);
        assert_same_digits(swept, exact);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/questions/gambler", test_gambler);
    g_test_add_func("/questions/oz", test_oz);
    g_test_add_func("/questions/cohort", test_cohort);
    g_test_add_func("/questions/slow-leak", test_slow_leak);
    g_test_add_func("/questions/fair-game", test_fair_game);
    g_test_add_func("/questions/large-and-late", test_large_and_late);
    g_test_add_func("/questions/random-chains", test_random_chains);
    g_test_add_func("/questions/cases", test_cases);
    g_test_add_func("/questions/larger-passages", test_larger_passages);
    g_test_add_func("/questions/z-that-cancels", test_z_that_cancels);
    g_test_add_func("/questions/personal-ranks", test_personal_ranks);
    g_test_add_func("/questions/personal-sweeps", test_personal_sweeps);
    return g_test_run();
}
