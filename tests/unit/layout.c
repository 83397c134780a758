#include "layout/layout.h"

#include "base/random.h"

enum {
    WIDTH = 46,
    HEIGHT = 19
};

static Diagram *plain_nodes(int count, int name_width)
{
    Diagram *diagram = diagram_new(count);
    for (int i = 0; i < count; i++)
        diagram->nodes[i] = (DiagramNode){.name_width = name_width, .note_width = 5};
    return diagram;
}

static Diagram *random_diagram(Random *random, int nodes, int edges)
{
    static const NumberText labels[] = {{"1"}, {"1/2"}, {"0.1"}, {"0.25"}};
    Diagram *diagram = plain_nodes(nodes, 1 + (int)random_below(random, 12));
    while (diagram->edge_count < MIN(edges, nodes * (nodes - 1))) {
        int from = (int)random_below(random, (uint32_t)nodes);
        int to = (int)random_below(random, (uint32_t)nodes);
        if (from != to && diagram_find_edge(diagram, from, to) < 0)
            diagram_connect(diagram, from, to, labels[random_below(random, 4)]);
    }
    return diagram;
}

static Diagram *two_way_path(int nodes)
{
    Diagram *diagram = plain_nodes(nodes, 2);
    for (int i = 1; i < nodes; i++) {
        diagram_connect(diagram, i - 1, i, (NumberText){"1/2"});
        diagram_connect(diagram, i, i - 1, (NumberText){"1/2"});
    }
    return diagram;
}

static void test_paths_of_up_to_twelve_are_whole_and_uncrossed(void)
{
    for (int nodes = 1; nodes <= 12; nodes++) {
        g_autoptr(Diagram) diagram = two_way_path(nodes);
        g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT);
        g_assert_nonnull(layout);
        g_assert_cmpint(layout->detail, ==, DETAIL_FULL);
        g_assert_cmpint(layout->crossings, ==, 0);
    }
}

static void test_the_same_input_gives_the_same_layout(void)
{
    Random random = random_seeded(3, 0);
    g_autoptr(Diagram) diagram = random_diagram(&random, 7, 15);
    g_autoptr(GraphLayout) first = layout_new(diagram, WIDTH, HEIGHT);
    g_autoptr(GraphLayout) second = layout_new(diagram, WIDTH, HEIGHT);
    g_assert_cmpuint(first->wires->len, ==, second->wires->len);
    for (guint w = 0; w < first->wires->len; w++) {
        const Wire *a = layout_wire(first, w), *b = layout_wire(second, w);
        g_assert_cmpint(a->length, ==, b->length);
        for (int i = 0; i < a->length; i++)
            g_assert_true(spot_equal(a->cells[i], b->cells[i]));
    }
}

static void test_pinned_nodes_stay(void)
{
    g_autoptr(Diagram) diagram = two_way_path(4);
    diagram->nodes[0].pinned = diagram->nodes[1].pinned = true;
    diagram->nodes[0].position = (Position){7, -2};
    diagram->nodes[1].position = (Position){6, -3};
    g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT);
    const Spot *cells = layout->placement.cells;
    g_assert_false(layout->pins_ignored);
    g_assert_true(spot_equal(cells[0], (Spot){cells[1].x + 1, cells[1].y + 1}));
}

static void test_pins_that_do_not_fit_are_ignored(void)
{
    g_autoptr(Diagram) diagram = two_way_path(8);
    for (int i = 0; i < 8; i++) {
        diagram->nodes[i].pinned = true;
        diagram->nodes[i].position = (Position){0, i};
    }
    g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT);
    g_assert_true(layout->pins_ignored);
}

static void test_a_given_placement_is_kept(void)
{
    g_autoptr(Diagram) diagram = two_way_path(3);
    Placement previous = {.cells = {{2, 0}, {1, 0}, {0, 0}}};
    g_autoptr(GraphLayout) layout = layout_in_place(diagram, WIDTH, HEIGHT, &previous, NULL);
    for (int i = 0; i < 3; i++)
        g_assert_true(spot_equal(layout->placement.cells[i], previous.cells[i]));
}

static void test_no_room(void)
{
    g_autoptr(Diagram) diagram = two_way_path(30);
    g_assert_null(layout_new(diagram, WIDTH, HEIGHT));
    g_assert_null(layout_new(diagram, 0, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/paths", test_paths_of_up_to_twelve_are_whole_and_uncrossed);
    g_test_add_func("/layout/deterministic", test_the_same_input_gives_the_same_layout);
    g_test_add_func("/layout/pins", test_pinned_nodes_stay);
    g_test_add_func("/layout/pins-too-wide", test_pins_that_do_not_fit_are_ignored);
    g_test_add_func("/layout/previous", test_a_given_placement_is_kept);
    g_test_add_func("/layout/no-room", test_no_room);
    return g_test_run();
}
