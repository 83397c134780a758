/* Shapes: of the families, and of chains whose names and order give nothing away. */
#include "base/random.h"
#include "chain/make/family.h"
#include "chain/make/lump.h"
#include "chain/make/metropolis.h"
#include "chain/make/reverse.h"
#include "layout/raster.h"

#include <math.h>

static Draft *member(const char *name, const char *size, FamilySetting setting, const char *value)
{
    FamilyRequest request = {.argument = size};
    request.settings[setting] = value;
    Draft *draft = family_make(family_find(name, NULL), &request, NULL);
    g_assert_nonnull(draft);
    return draft;
}

static Shape *checked_shape(const Draft *draft)
{
    Shape *shape = shape_find(draft);
    State filled = 0;
    for (State s = 0; s < shape->size; s++)
        g_assert_cmpuint(shape_state_at(shape, shape->places[s].column, shape->places[s].row), ==,
                         s);
    for (int i = 0; i < shape->columns * shape->rows; i++)
        filled += shape->states[i] != NO_STATE;
    g_assert_cmpuint(filled, ==, draft_size(draft));
    return shape;
}

/* The same edges without positions, in a random order; with `rename`, under names of letters. */
static Draft *disguised(const Draft *draft, Random *random, bool rename)
{
    State size = draft_size(draft);
    g_autofree State *order = g_new0(State, size), *moved_to = g_new0(State, size);
    for (State i = 0; i < size; i++) {
        State other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    Draft *copy = draft_new();
    for (State i = 0; i < size; i++) {
        char letters[] = {(char)('a' + i % 26), (char)('a' + i / 26 % 26), (char)('a' + i / 676),
                          0};
        moved_to[order[i]] =
            draft_add_state(copy, rename ? letters : draft_name(draft, order[i]), NULL);
    }
    for (State from = 0; from < size; from++)
        for (size_t i = 0; i < draft_row_length(draft, from); i++) {
            Cell cell = draft_row_cell(draft, from, i);
            draft_set_real(copy, moved_to[from], moved_to[cell.to], cell.value);
        }
    return copy;
}

static void assert_edges_join_neighbours(const Draft *draft, const Shape *shape, bool wraps)
{
    for (State from = 0; from < shape->size; from++)
        for (size_t i = 0; i < draft_row_length(draft, from); i++) {
            Position a = shape->places[from], b = shape->places[draft_row_cell(draft, from, i).to];
            int across = abs(a.column - b.column), down = abs(a.row - b.row);
            if (wraps)
                across = MIN(across, shape->columns - across), down = MIN(down, shape->rows - down);
            g_assert_cmpint(across + down, <=, 1);
        }
}

static void test_every_family_has_its_shape(void)
{
    static const struct {
        const char *name, *sizes[3];
        ShapeKind kind;
    } cases[] = {
        {"path", {"2", "30", "12000"}, SHAPE_LINE},
        {"ring", {"3", "4", "12000"}, SHAPE_RING},
        {"grid", {"2", "5x9", "110"}, SHAPE_GRID},
        {"grid", {"1x5", "7x1", "1x500"}, SHAPE_LINE},
        {"gambler", {"2", "30", "900"}, SHAPE_LINE},
        {"birth-death", {"1", "30", "900"}, SHAPE_LINE},
        {"ehrenfest", {"2", "100", "900"}, SHAPE_LINE},
        {"wright-fisher", {"4", "30", "410"}, SHAPE_LINE},
        {"coupon", {"3", "30", "900"}, SHAPE_LINE},
        {"branching", {"4", "30", "410"}, SHAPE_LINE},
        {"pattern", {"HT", "HTH", "HTHHTTHTHHHT"}, SHAPE_LINE},
        {"snakes", {"10", "100", "3000"}, SHAPE_BOARD},
        {"hypercube", {"3", "6", "11"}, SHAPE_GRID},
        {"shuffle", {"3", "4", "6"}, SHAPE_GRID},
        {"random", {"15", "60", "2000"}, SHAPE_NONE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        for (size_t k = 0; k < 3; k++) {
            g_autoptr(Draft) draft = member(cases[i].name, cases[i].sizes[k], SETTING_START, NULL);
            g_autoptr(Shape) shape = checked_shape(draft);
            if (shape->kind != cases[i].kind)
                g_error("%s %s has the shape %d", cases[i].name, cases[i].sizes[k], shape->kind);
            for (State s = 0; s < shape->size && shape->kind == SHAPE_LINE; s++)
                g_assert_cmpuint(shape->states[s], ==, s);
        }
}

static void test_lines_and_rings_in_any_order(void)
{
    static const char *const ends[] = {"stay", "reflect", "absorb", "wrap"};
    Random random = random_seeded(1, 0);
    for (int round = 0; round < 100; round++) {
        g_autoptr(Draft) walk = member("path", number_whole(3 + random_below(&random, 200)).text,
                                       SETTING_ENDS, ends[round % 4]);
        g_autoptr(Draft) draft = disguised(walk, &random, true);
        g_autoptr(Shape) shape = checked_shape(draft);
        g_assert_cmpint(shape->kind, ==, round % 4 == 3 ? SHAPE_RING : SHAPE_LINE);
        assert_edges_join_neighbours(draft, shape, round % 4 == 3);
    }
}

static void test_grids_in_any_order(void)
{
    static const char *const ends[] = {"stay", "reflect", "absorb", "wrap"};
    static const int least[] = {2, 2, 4, 3};
    Random random = random_seeded(2, 0);
    for (int round = 0; round < 4 * 7 * 8; round++) {
        int kind = round % 4, rows = least[kind] + round / 4 % 7,
            columns = MAX(least[kind], 3) + round / 28;
        if (kind == 3 && rows == 4 && columns == 4)
            continue; /* It is the hypercube of 4 bits, whose edges do not say which way is across.
                       */
        g_autofree char *size = g_strdup_printf("%dx%d", rows, columns);
        g_autoptr(Draft) walk = member("grid", size, SETTING_ENDS, ends[kind]);
        g_autoptr(Draft) draft = disguised(walk, &random, true);
        g_autoptr(Shape) shape = checked_shape(draft);
        if (shape->kind != SHAPE_GRID || shape->columns * shape->rows != rows * columns ||
            (shape->rows != rows && shape->rows != columns))
            g_error("%s, %s: shape %d, %d by %d", size, ends[kind], shape->kind, shape->rows,
                    shape->columns);
        assert_edges_join_neighbours(draft, shape, kind == 3);
    }
}

static void test_a_listed_grid_keeps_its_rows(void)
{
    g_autoptr(Draft) walk = member("grid", "4x6", SETTING_ENDS, "wrap");
    for (State s = 0; s < 24; s++) {
        draft_set_position(walk, s, NULL);
        draft_rename(walk, s, number_whole(s + 1).text, NULL);
    }
    g_autoptr(Shape) shape = checked_shape(walk);
    g_assert_cmpint(shape->columns, ==, 6);
    g_assert_cmpuint(shape_state_at(shape, 2, 1), ==, 8);
}

/* A jump that is shown is the right one, and nearly all are shown. */
static void test_jumps_are_read_from_the_throws(void)
{
    static const char *const finishes[] = {"stay", "win", "bounce"};
    Random random = random_seeded(3, 0);
    int laid = 0, shown = 0;
    for (int round = 0; round < 150; round++) {
        guint last = 20 + random_below(&random, 130), ends[150] = {0};
        bool taken[151] = {0};
        g_autoptr(GString) jumps = g_string_new(NULL);
        for (guint i = 0; i < last / 6; i++) {
            guint from = 1 + random_below(&random, last - 1), to = 1 + random_below(&random, last);
            if (from == to || taken[from] || taken[to])
                continue;
            taken[from] = taken[to] = true;
            g_string_append_printf(jumps, "%s%u:%u", jumps->len ? "," : "", from, ends[from] = to);
            laid++;
        }
        NumberText size = number_whole(last);
        FamilyRequest request = {.argument = size.text};
        request.settings[SETTING_JUMPS] = jumps->str;
        request.settings[SETTING_FINISH] = finishes[round % 3];
        g_autoptr(Draft) game = family_make(family_find("snakes", NULL), &request, NULL);
        g_autoptr(Draft) draft = disguised(game, &random, false);
        g_autoptr(Shape) shape = checked_shape(draft);
        g_assert_cmpint(shape->kind, ==, SHAPE_BOARD);
        for (int i = 0; i < shape->columns * shape->rows; i++)
            if (shape->jumps[i] != NO_STATE) {
                int square = shape_square(shape, i % shape->columns, i / shape->columns);
                g_assert_cmpstr(draft_name(draft, shape->jumps[i]), ==,
                                number_whole(ends[square]).text);
                shown++;
            }
    }
    g_assert_cmpint(shown, >, laid * 95 / 100);
}

static void assert_shape(Draft *draft, ShapeKind kind, int columns)
{
    g_autoptr(Shape) shape = checked_shape(draft);
    g_assert_cmpint(shape->kind, ==, kind);
    g_assert_cmpint(shape->columns, ==, columns);
    draft_free(draft);
}

static void test_derived_chains_keep_their_shape(void)
{
    g_autoptr(Draft) grid = member("grid", "21x30", SETTING_START, NULL);
    g_autoptr(Chain) walk = draft_build(grid, NULL, NULL);
    g_autoptr(Values) weights = values_new(walk->size, false);
    for (State s = 0; s < walk->size; s++)
        weights->real[s] = s % 7;
    assert_shape(metropolis_kernel(walk, weights, ARITHMETIC_FLOAT, NULL, NULL), SHAPE_GRID, 30);
    assert_shape(reverse_chain(walk, ARITHMETIC_FLOAT, NULL, NULL), SHAPE_GRID, 30);

    g_autoptr(Draft) cube = member("hypercube", "3", SETTING_START, NULL);
    g_autoptr(Chain) flips = draft_build(cube, NULL, NULL);
    const char *const groups[] = {"001,010,100", "011,101,110", NULL};
    assert_shape(lump_chain(flips, groups, ARITHMETIC_AUTO, NULL, NULL), SHAPE_LINE, 4);
}

static void test_a_smaller_picture_loses_no_peak_and_does_not_flicker(void)
{
    g_autoptr(Draft) line = member("path", "1000", SETTING_START, NULL);
    g_autoptr(Draft) grid = member("grid", "31", SETTING_START, NULL);
    g_autoptr(Shape) row = shape_find(line), square = shape_find(grid);
    double values[1000] = {[777] = 0.5};
    g_autoptr(Raster) bars = raster_of_values(row, values, 70, 1);
    g_assert_cmpfloat(bars->pixels[part_of(777, 1000, 70)], ==, 0.5);
    for (State s = 0; s < square->size; s++)
        values[s] = s % 2;
    for (int side = 2; side < 31; side++) {
        g_autoptr(Raster) raster = raster_of_values(square, values, side, side);
        g_assert_cmpfloat(raster->low, ==, 0.5);
        g_assert_cmpfloat(raster->high, ==, 0.5);
    }
}

static void test_bars_mirror_and_leave_the_ends_alone(void)
{
    for (int columns = 1; columns < 130; columns++)
        for (int room = 3; room < 80; room++)
            for (int column = 0, bars = bar_count(columns, room); column < columns; column++) {
                int bar = bar_of_column(column, columns, bars);
                int first = bar_first_column(bar, columns, bars);
                int end = bar_first_column(bar + 1, columns, bars);
                g_assert_true(bars <= room && first <= column && column < end);
                g_assert_true(column > 0 || end == 1);
                g_assert_cmpint(bar_of_column(columns - 1 - column, columns, bars), ==,
                                bars - 1 - bar);
            }
}

static void test_crowded_values_keep_their_range_and_spread_out(void)
{
    double pixels[] = {0, 380, 400, 420, 430, 440};
    HeatScale scale = heat_scale(&(Raster){6, 1, pixels, 0, 345, 440}, false);
    g_assert_cmpfloat(heat_value(&scale, 1), ==, 440);
    g_assert_cmpfloat_with_epsilon(heat_share(&scale, 345), 0.5, 1e-9);
}

static void test_counting_in_strides_is_no_board(void)
{
    for (guint stride = 2; stride <= 3; stride++)
        for (State last = 5; last <= 50; last += 45) {
            Draft *draft = draft_new();
            for (State s = 0; s <= last; s++)
                draft_add_state(draft, number_whole((guint64)s * stride).text, NULL);
            for (State s = 0; s + 2 <= last; s++) {
                draft_set_real(draft, s, s + 1, 0.5);
                draft_set_real(draft, s, s + 2, 0.5);
            }
            draft_set_real(draft, last - 1, last, 1);
            draft_set_real(draft, last, last, 1);
            assert_shape(draft, SHAPE_LINE, (int)last + 1);
        }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shape/families", test_every_family_has_its_shape);
    g_test_add_func("/shape/lines", test_lines_and_rings_in_any_order);
    g_test_add_func("/shape/listed", test_a_listed_grid_keeps_its_rows);
    g_test_add_func("/shape/derived", test_derived_chains_keep_their_shape);
    g_test_add_func("/shape/raster", test_a_smaller_picture_loses_no_peak_and_does_not_flicker);
    g_test_add_func("/shape/jumps", test_jumps_are_read_from_the_throws);
    g_test_add_func("/shape/grids", test_grids_in_any_order);
    g_test_add_func("/shape/bars", test_bars_mirror_and_leave_the_ends_alone);
    g_test_add_func("/shape/crowded", test_crowded_values_keep_their_range_and_spread_out);
    g_test_add_func("/shape/strides", test_counting_in_strides_is_no_board);
    return g_test_run();
}
