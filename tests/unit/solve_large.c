/* Chains too large for fractions, with answers known in closed form. With -m slow they are of a
 * million states, or of several thousand dense ones. */
#include "chain/solve/hitting.h"
#include "chain/solve/long_run.h"
#include "chain/solve/measures.h"
#include "support/digits.h"
#include "support/traffic.h"

static State sized(State quick, State slow)
{
    return g_test_slow() ? slow : quick;
}

static Hitting *hit(const Chain *chain, State state, Progress *progress, GError **error)
{
    g_autofree bool *target = g_new0(bool, chain->size);
    target[state] = true;
    return hitting_find(chain, target, NULL, ARITHMETIC_AUTO, progress, error);
}

/* The stationary distribution, and by Kac's formula the mean times to reach `state`. */
static void check_traffic(const Traffic *traffic, State state)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Chain) chain = traffic_chain(traffic);
    g_autoptr(Stationary) stationary = stationary_find(chain, ARITHMETIC_AUTO, NULL, &error);
    g_assert_no_error(error);
    traffic_check_shares(traffic, stationary->wide_share);
    if (state == NO_STATE)
        return;
    g_autoptr(Hitting) hitting = hit(chain, state, NULL, &error);
    g_assert_no_error(error);
    double back = 1;
    for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++)
        back += chain->probability[e] * hitting->mean->real[chain->target[e]];
    assert_digits(back, 1 / stationary->share->real[state]);
    g_assert_false(isnan(hitting->variance->real[0]));
}

/* Eddies on a grid, weaker by `slope` bits with each column towards the middle. */
static void test_grid(gconstpointer slope)
{
    State side = sized(60, 1000);
    g_autoptr(Traffic) traffic = traffic_new(side * side);
    Random random = random_seeded(1, 0);
    for (State y = 0; y + 1 < side; y++)
        for (State x = 0; x + 1 < side; x++) {
            State at = y * side + x, square[] = {at, at + 1, at + side + 1, at + side};
            int64_t depth = (int64_t)MIN(x, side - 2 - x) * GPOINTER_TO_INT(slope);
            traffic_add_cycle(traffic, square, 4,
                              wide_from_power(0.1 + random_unit(&random), -depth));
        }
    check_traffic(traffic, GPOINTER_TO_UINT(slope) * side < 900 ? 0 : NO_STATE);
}

static void test_dense(gconstpointer slope)
{
    State size = sized(300, 3000);
    g_autoptr(Traffic) traffic = traffic_new(size);
    Random random = random_seeded(2, 0);
    for (State i = 0; i < size; i++)
        for (State j = 0; j + 1 < i; j += 1 + random_below(&random, 3)) {
            int64_t depth = (int64_t)i * GPOINTER_TO_INT(slope) / size;
            traffic_add_cycle(traffic, (State[]){i, j, j + 1}, 3,
                              wide_from_power(0.1 + random_unit(&random), -depth));
        }
    check_traffic(traffic, slope ? 0 : size - 1);
}

static void test_well_mixed(void)
{
    State size = sized(12000, 1000000);
    g_autoptr(Traffic) traffic = traffic_new(size);
    Random random = random_seeded(3, 0);
    traffic_add_mixed(traffic, 0, size, WIDE_ONE, &random);
    check_traffic(traffic, 7);
}

static void test_well_mixed_halves(void)
{
    State half = sized(12000, 500000);
    g_autoptr(Traffic) traffic = traffic_new(2 * half);
    Random random = random_seeded(4, 0);
    traffic_add_mixed(traffic, 0, half, WIDE_ONE, &random);
    traffic_add_mixed(traffic, half, half, wide_from(3), &random);
    traffic_add_cycle(traffic, (State[]){1, 2, half + 5}, 3, wide_from(1e-30));
    check_traffic(traffic, 7);
}

static Chain *line(State size, double up, double down, double stay)
{
    g_autoptr(Traffic) traffic = traffic_new(size);
    for (State i = 0; i < size; i++) {
        traffic_add_edge(traffic, i, MIN(i + 1, size - 1), wide_from(up));
        traffic_add_edge(traffic, i, i ? i - 1 : 0, wide_from(down));
        traffic_add_edge(traffic, i, i, wide_from(stay));
    }
    return traffic_chain(traffic);
}

/* A sum of geometric waits. The fewer the delays, the more its variance cancels. */
static void test_nearly_certain_time(void)
{
    State size = sized(5000, 1000000);
    const double delays[] = {0, 1e-200, 1e-30, 1e-12, 1e-5, 0.3};
    for (size_t k = 0; k < G_N_ELEMENTS(delays); k++) {
        double stay = delays[k], go = 1 - stay;
        g_autoptr(Chain) chain = line(size, go, 0, stay);
        g_autoptr(Hitting) hitting = hit(chain, size - 1, NULL, NULL);
        for (State i = 0; i < size; i++) {
            assert_digits(hitting->mean->real[i], (size - 1 - i) / go);
            assert_digits(hitting->variance->real[i], (size - 1 - i) * stay / (go * go));
        }
    }
}

static void test_fair_walk(void)
{
    State size = sized(5000, 1000000);
    g_autoptr(Chain) chain = line(size, 1, 1, 0);
    g_autoptr(Hitting) hitting = hit(chain, size - 1, NULL, NULL);
    for (State i = 0; i < size; i++)
        assert_digits(hitting->mean->real[i], (size - 1.0 - i) * ((double)size + i));
}

static void test_huge_times(void)
{
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Chain) chain = line(1100, 1, 2, 0);
    g_autoptr(Hitting) far = hit(chain, 330, NULL, NULL);
    assert_digits(far->mean->real[0], 6 * 0x1p330);
    assert_digits(far->variance->real[0], 36 * 0x1p660);

    g_autoptr(Hitting) further = hit(chain, 700, progress, NULL);
    assert_digits(further->mean->real[0], 6 * 0x1p700);
    g_assert_cmpstr(number_rounded(further->variance->real[0], 8).text, ==, ">1e300");
    g_autofree char *notice = progress_take_notice(progress);
    g_assert_nonnull(strstr(notice, ">1e300"));

    g_assert_null(hit(chain, 1099, NULL, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_LIMIT);
}

static void test_ehrenfest(void)
{
    const State balls = 2000;
    g_autoptr(Traffic) traffic = traffic_new(balls + 1);
    Wide ways = WIDE_ONE;
    for (State k = 0; k < balls; k++) {
        traffic_add_cycle(traffic, (State[]){k, k + 1}, 2, wide_times(ways, balls - k));
        ways = wide_times(ways, (balls - k) / (k + 1.0));
    }
    g_autoptr(Chain) chain = traffic_chain(traffic);
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(Stationary) stationary = stationary_find(chain, ARITHMETIC_AUTO, progress, NULL);
    traffic_check_shares(traffic, stationary->wide_share);
    assert_digits(stationary->share->real[0], 0);
    g_autofree char *notice = progress_take_notice(progress);
    g_assert_nonnull(strstr(notice, "below 1e-300"));
    g_autofree bool *reversible = reversible_classes(chain, stationary);
    g_assert_true(reversible[0]);
    g_autoptr(Values) times = stationary_return_times(chain, stationary, NULL);
    g_assert_cmpstr(number_rounded(times->real[0], 8).text, ==, ">1e300");
    assert_digits(times->real[balls / 2], 1 / stationary->share->real[balls / 2]);

    /* The eigenvalues are 1 - 2k/balls. */
    double expected = 0;
    for (State k = 1; k <= balls; k++)
        expected += balls / (2.0 * k);
    g_autoptr(Values) kemeny = kemeny_constants(chain, stationary, ARITHMETIC_AUTO, NULL, NULL);
    assert_digits(kemeny->real[0], expected);
}

/* One more state feeds a cycle, at its first state or evenly at all. */
static void test_long_cycle(gconstpointer evenly)
{
    State period = evenly ? 300 : sized(20000, 1000000);
    g_autoptr(Traffic) traffic = traffic_new(period + 1);
    traffic_add_edge(traffic, 0, 0, WIDE_ONE);
    for (State i = 1; i <= period; i++) {
        traffic_add_edge(traffic, i, i % period + 1, WIDE_ONE);
        if (evenly || i == 1)
            traffic_add_edge(traffic, 0, i, WIDE_ONE);
    }
    g_autoptr(Chain) chain = traffic_chain(traffic);
    g_autoptr(Values) start = chain_parse_start(chain, NULL, NULL);
    g_autoptr(LongRun) run = long_run_find(chain, start, ARITHMETIC_AUTO, NULL, NULL);
    g_assert_cmpuint(closed_class(run->classes, 0)->period, ==, period);
    g_assert_true(!run->limit == !evenly);
    for (State i = 1; i <= period; i++)
        assert_digits(run->time_average->real[i], 1.0 / period);
}

static void test_cancelling(void)
{
    g_autoptr(Chain) chain = line(1000, 1, 1, 1);
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(GError) error = NULL;
    progress_cancel(progress);
    g_assert_null(hit(chain, 0, progress, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/large/grid/level", GINT_TO_POINTER(0), test_grid);
    g_test_add_data_func("/large/grid/two-wells", GINT_TO_POINTER(10), test_grid);
    g_test_add_data_func("/large/grid/two-abysses", GINT_TO_POINTER(200), test_grid);
    g_test_add_data_func("/large/dense/level", GINT_TO_POINTER(0), test_dense);
    g_test_add_data_func("/large/dense/steep", GINT_TO_POINTER(900), test_dense);
    g_test_add_func("/large/well-mixed/whole", test_well_mixed);
    g_test_add_func("/large/well-mixed/halves", test_well_mixed_halves);
    g_test_add_func("/large/nearly-certain-time", test_nearly_certain_time);
    g_test_add_func("/large/fair-walk", test_fair_walk);
    g_test_add_func("/large/huge-times", test_huge_times);
    g_test_add_func("/large/ehrenfest", test_ehrenfest);
    g_test_add_data_func("/large/long-cycle/unevenly-fed", GINT_TO_POINTER(false), test_long_cycle);
    g_test_add_data_func("/large/long-cycle/evenly-fed", GINT_TO_POINTER(true), test_long_cycle);
    g_test_add_func("/large/cancelling", test_cancelling);
    return g_test_run();
}
