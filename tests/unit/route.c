#include "cipher/kinds/transposition.h"

#define MOST_UNITS 90

/* Whatever the key, and even if it is wider than the text, no unit is lost or doubled. */
static void test_routes_are_permutations(void)
{
    Random random = random_seeded(1, 0);
    for (int round = 0; round < 20000; round++) {
        GeneralKey key = {.variant = (guint8)random_below(&random, 2 * ROUTE_IN_ORDER),
                          .period = 2 + random_below(&random, 20),
                          .reversed = random_below(&random, 2),
                          .from_end = random_below(&random, 2)};
        if ((key.variant & PATTERN_MASK) == PATTERN_BLOCKS)
            key.variant = PATTERN_BLOCKS | (random_below(&random, 2) ? ROUTE_TAIL_STAYS : 0);
        if (route_is_keyed(&key)) {
            columns_shuffle(&key, &random);
            columns_move(&key, &random);
        } else {
            key.places[0] = (guint8)random_below(&random, 2 * (key.period - 1));
        }
        guint32 count = 1 + random_below(&random, MOST_UNITS), sources[MOST_UNITS];
        Route route = route_new(&key, count);
        route_follow(&route, 0, count, sources);
        bool is_taken[MOST_UNITS] = {false};
        for (guint32 i = 0; i < count; i++) {
            g_assert_cmpuint(sources[i], <, count);
            g_assert_false(is_taken[sources[i]]);
            is_taken[sources[i]] = true;
        }
    }
}

static void test_podium_keeps_the_cheapest(void)
{
    g_auto(Podium) podium = podium_new(10);
    for (guint32 item = 0; item < 101; item++)
        podium_offer(&podium, (Cost)(item * 37 % 101) - 5, item);
    podium_sort(&podium);
    for (guint rank = 0; rank < 10; rank++) {
        g_assert_cmpint(podium_cost(&podium, rank), ==, (Cost)rank - 5);
        g_assert_cmpuint(podium_item(&podium, rank) * 37 % 101, ==, rank);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/route/permutations", test_routes_are_permutations);
    g_test_add_func("/route/podium", test_podium_keeps_the_cheapest);
    return g_test_run();
}
