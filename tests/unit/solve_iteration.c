/* Iteration, and the diagonal of the inverse, against elimination, on chains small enough for both.
 */
#include "chain/solve/linear/diagonal.h"
#include "chain/solve/linear/hubs.h"
#include "chain/solve/linear/substitution.h"
#include "support/digits.h"
#include "support/traffic.h"

#define PART 150

typedef struct {
    const char *name;
    size_t parts;
    double link;  /* the flow between one part and the next */
    double ratio; /* of the flow within a part to that in the one before */
    State tail;   /* states on a path that hangs from the last part, each a quarter as likely */
    double decay;
} Shape;

static const Shape shapes[] = {
    {"one-part", 1, 0, 1, 0, 0},         {"halves-1e-4", 2, 1e-4, 2, 0, 0},
    {"halves-1e-7", 2, 1e-7, 2, 0, 0},   {"halves-1e-12", 2, 1e-12, 2, 0, 0},
    {"halves-1e-30", 2, 1e-30, 2, 0, 0}, {"ladder", 6, 1e-200, 1e-10, 0, 0},
    {"tail", 2, 1e-30, 1, 1000, 0},      {"communities", 20, 0.05, 1, 0, 0},
    {"decay", 3, 1e-20, 1, 0, 1e-15},
};

static Chain *make_chain(const Shape *shape, Random *random)
{
    State mixed = (State)shape->parts * PART;
    g_autoptr(Traffic) traffic = traffic_new(mixed + shape->tail);
    Wide amount = WIDE_ONE;
    for (State first = 0; first < mixed; first += PART) {
        if (first > 0) {
            amount = wide_times(amount, shape->ratio);
            traffic_add_cycle(traffic, (State[]){first - 1, first, first + 9}, 3,
                              wide_times(amount, shape->link));
        }
        traffic_add_mixed(traffic, first, PART, amount, random);
    }
    for (State i = mixed; i < traffic->size; i++) {
        amount = wide_times(amount, 0.25);
        traffic_add_cycle(traffic, (State[]){i - 1, i}, 2, amount);
    }
    return traffic_chain(traffic);
}

static Region *all_but_first(const Chain *chain, double decay)
{
    g_autofree bool *inside = memset(g_new(bool, chain->size), true, chain->size * sizeof(bool));
    inside[0] = false;
    return region_new(&(Problem){.chain = chain}, inside, decay);
}

static void check_diagonal(const Elimination *elimination, Random *random)
{
    State size = elimination->region->problem.chain->size;
    g_autoptr(Vector) diagonal = vector_new(size, false);
    g_assert_true(diagonal_solve(elimination, diagonal, NULL));
    for (int trial = 0; trial < 20; trial++) {
        State state = 1 + random_below(random, size - 1);
        g_autoptr(Vector) visits = vector_new(size, false);
        vector_set_integer(visits, state, 1);
        g_assert_true(substitution_solve(elimination, BACKWARD, &visits, 1, NULL));
        assert_digits(wide_ratio(diagonal->wide[state], visits->wide[state]), 1);
    }
}

static void test_shape(gconstpointer data)
{
    const Shape *shape = data;
    for (guint seed = 0; seed < (g_test_slow() ? 15 : 2); seed++) {
        g_autoptr(GError) error = NULL;
        Random random = random_seeded(seed, 0);
        g_autoptr(Chain) chain = make_chain(shape, &random);
        g_autoptr(Region) region = all_but_first(chain, shape->decay);
        g_autoptr(Plan) plan = plan_new(region, SIZE_MAX);
        g_autoptr(Elimination) elimination = elimination_new(region, plan, NULL);
        check_diagonal(elimination, &random);
        g_autoptr(Hubs) hubs = hubs_new(region, &error);
        g_assert_no_error(error);
        for (int trial = 0; trial < 4; trial++) {
            Direction direction = trial % 2 ? FORWARD : BACKWARD;
            g_autoptr(Vector) iterated = vector_new(chain->size, false);
            for (State k = 0; k < (trial < 2 ? 1 : region->size); k++)
                vector_set_integer(iterated, 1 + random_below(&random, region->size), 1);
            g_autoptr(Vector) eliminated = vector_copy(iterated);
            g_assert_true(substitution_solve(elimination, direction, &eliminated, 1, NULL));
            hubs_solve(hubs, direction, iterated, &error);
            g_assert_no_error(error);
            for (State i = 1; i < chain->size; i++)
                assert_digits(wide_ratio(iterated->wide[i], eliminated->wide[i]), 1);
        }
    }
}

/* The visits between two to the first state are in proportion to the traffic. */
static void check_visits(Traffic *traffic)
{
    g_autoptr(Chain) chain = traffic_chain(traffic);
    g_autoptr(Region) region = all_but_first(chain, 0);
    g_autoptr(Hubs) hubs = hubs_new(region, NULL);
    g_autoptr(Vector) visits = vector_new(traffic->size, false);
    for (size_t e = 0; e < chain->row_start[1]; e++)
        visits->wide[chain->target[e]] = wide_from(chain->probability[e]);
    g_assert_true(hubs && hubs_solve(hubs, FORWARD, visits, NULL));
    for (State i = 1; i < traffic->size; i++)
        assert_digits(wide_to_double(visits->wide[i]),
                      wide_ratio(traffic->through[i], traffic->through[0]));
}

/* A cycle in no order of the states, with rare short cuts. */
static void test_shuffled_cycle(void)
{
    const State size = 10007;
    Random random = random_seeded(0, 0);
    g_autoptr(Traffic) traffic = traffic_new(size);
    for (State i = 0; i < size; i++) {
        traffic_add_edge(traffic, i, (i + 4001) % size, WIDE_ONE);
        traffic_add_cycle(traffic, (State[]){i, random_below(&random, size)}, 2, wide_from(1e-4));
    }
    check_visits(traffic);
}

/* A mesh, with a drift towards its middle if `well` is above 1. */
static void check_mesh(double well)
{
    const State side = 60, size = side * side;
    Random random = random_seeded(0, 0);
    g_autoptr(Traffic) traffic = traffic_new(size);
    for (State i = 0; i < size - side; i++) {
        State row = i / side;
        double amount = (1 + random_unit(&random)) * pow(well, -fabs(row - side / 2.0));
        if (i % side < side - 1) {
            traffic_add_cycle(traffic, (State[]){i, i + 1, i + side + 1, i + side}, 4,
                              wide_from(amount));
        }
        traffic_add_cycle(traffic, (State[]){i, i + side}, 2, wide_from(amount));
    }
    check_visits(traffic);
}

static void test_meshes(void)
{
    check_mesh(1);
    check_mesh(1.3);
}

static void test_too_many_parts(void)
{
    g_autoptr(GError) error = NULL;
    Random random = random_seeded(0, 0);
    g_autoptr(Chain) chain = make_chain(&(Shape){"", MAX_HUBS + 2, 1e-30, 1, 0, 0}, &random);
    g_autoptr(Region) region = all_but_first(chain, 0);
    g_assert_null(hubs_new(region, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_UNSOLVED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *path = g_strconcat("/iteration/", shapes[i].name, NULL);
        g_test_add_data_func(path, &shapes[i], test_shape);
    }
    g_test_add_func("/iteration/shuffled-cycle", test_shuffled_cycle);
    g_test_add_func("/iteration/meshes", test_meshes);
    g_test_add_func("/iteration/too-many-parts", test_too_many_parts);
    return g_test_run();
}
