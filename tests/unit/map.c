/* The map widget at every size: what is painted is what the mouse and the arrows find. */
#include "tui/widgets/map.h"
#include "chain/make/family.h"

#include <math.h>

static const char *const members[][2] = {
    {"path", "1"},     {"path", "7"},     {"ehrenfest", "50"}, {"path", "500"},  {"ring", "9"},
    {"ring", "400"},   {"grid", "4"},     {"grid", "17"},      {"grid", "3x90"}, {"grid", "90x2"},
    {"snakes", "100"}, {"snakes", "900"}, {"random", "50"},
};

static Draft *member(size_t index)
{
    return family_make(family_find(members[index][0], NULL),
                       &(FamilyRequest){.argument = members[index][1]}, NULL);
}

static Shape *shape_of(const Draft *draft)
{
    g_autoptr(Chain) chain = draft_build(draft, NULL, NULL);
    Shape *shape = shape_find(draft);
    shape_sketch_matrix(shape, chain);
    return shape;
}

static void test_any_size_and_any_numbers_stay_inside(void)
{
    static const double odd[] = {0, 1e-320, -3, INFINITY, NAN, 1e300, 0.25};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(Draft) draft = member(i);
        g_autoptr(Shape) shape = shape_of(draft);
        g_autofree double *values = g_new(double, shape->size);
        for (int round = 0; round < 120; round++) {
            int width = round * 7 % 101, height = round % 23;
            for (State s = 0; s < shape->size; s++)
                values[s] = odd[s % (1 + (size_t)round % G_N_ELEMENTS(odd))];
            g_autoptr(Canvas) canvas = canvas_new(width + 2, height + 2);
            Area whole = canvas_area(canvas), area = area_part(whole, 1, 1, width, height);
            map_paint(area, shape,
                      &(MapLayers){draft_names(draft), values, round % 2, .selected = 0,
                                   .walker = shape->size - 1});
            for (int y = -1; y <= height; y++)
                for (int x = -1; x <= width; x++) {
                    State state = map_state_at(area, shape, x, y);
                    g_assert_true(state == NO_STATE || state < shape->size);
                    g_assert_true(area_tile(area, x, y) ||
                                  area_tile(whole, x + 1, y + 1)->text[0] == ' ');
                }
        }
    }
}

static void test_a_click_on_the_walker_finds_it(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(Draft) draft = member(i);
        g_autoptr(Shape) shape = shape_of(draft);
        for (State walker = 0; walker < shape->size && shape->size <= 300; walker += 3) {
            g_autoptr(Canvas) canvas = canvas_new(196, 92);
            Area area = canvas_area(canvas);
            map_paint(area, shape,
                      &(MapLayers){draft_names(draft), .selected = NO_STATE, .walker = walker});
            int at = 0;
            while (at < area.width * area.height && canvas->tiles[at].text[0] != U'●')
                at++;
            g_assert_cmpuint(map_state_at(area, shape, at % area.width, at / area.width), ==,
                             walker);
        }
    }
}

static void test_the_arrows_reach_every_state(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(Draft) draft = member(i);
        g_autoptr(Shape) shape = shape_of(draft);
        g_autofree State *queue = g_new0(State, shape->size);
        g_autofree bool *seen = g_new0(bool, shape->size);
        State count = seen[0] = 1;
        for (State k = 0; k < count; k++)
            for (int way = 0; way < 4; way++) {
                State next =
                    map_move(shape, queue[k], (way == 0) - (way == 1), (way == 2) - (way == 3));
                if (!seen[next])
                    seen[queue[count++] = next] = true;
            }
        g_assert_cmpuint(count, ==, shape->size);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/map/inside", test_any_size_and_any_numbers_stay_inside);
    g_test_add_func("/map/click", test_a_click_on_the_walker_finds_it);
    g_test_add_func("/map/arrows", test_the_arrows_reach_every_state);
    return g_test_run();
}
