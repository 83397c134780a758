#include "layout/layout.h"

#include "base/random.h"

#include <stdlib.h>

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

/* Who has each cell: nobody, a box, or the wire of that number. */
enum {
    NOBODY,
    BOX,
    FIRST_WIRE
};
typedef struct {
    const BoxPlan *plan;
    int *owners;
    bool partial; /* the wires of other states cross too, but claim nothing */
} Claims;

static int *owner(const Claims *claims, Spot spot)
{
    g_assert_true(spot.x >= 0 && spot.x < claims->plan->width);
    g_assert_true(spot.y >= 0 && spot.y < claims->plan->height);
    return &claims->owners[spot.y * claims->plan->width + spot.x];
}

static void claim(const Claims *claims, Spot spot, int from, int to)
{
    g_assert_cmpint(*owner(claims, spot), ==, from);
    *owner(claims, spot) = to;
}

static void assert_port(Box box, Spot port)
{
    int x = port.x - box.x, y = port.y - box.y;
    g_assert_true(x >= 0 && x < box.width && y >= 0 && y < box.height);
    g_assert_true((x == 0 || x == box.width - 1) != (y == 0 || y == box.height - 1));
}

static void claim_label(const Claims *claims, const Diagram *diagram, const Wire *wire,
                        const WireLabel *label, int me)
{
    bool on_wire = false;
    for (int i = 0; i < diagram_label_width(diagram, label->edge); i++) {
        Spot spot = {label->at.x + i, label->at.y};
        bool mine = *owner(claims, spot) == me;
        for (int cell = 0; cell < wire->length; cell++)
            on_wire |= spot_equal(wire->cells[cell], spot);
        claim(claims, spot, mine ? me : NOBODY, -me);
    }
    g_assert_true(on_wire);
}

static void claim_wire(const Claims *claims, const Diagram *diagram, const Wire *wire, int me)
{
    int last = wire->length - 1;
    assert_port(claims->plan->boxes[diagram->edges[wire->edge].from], wire->cells[0]);
    assert_port(claims->plan->boxes[diagram->edges[wire->edge].to], wire->cells[last]);
    g_assert_true(wire_is_straight(wire, 1) && wire_is_straight(wire, last - 1));
    for (int i = 0; i <= last; i++) {
        Spot spot = wire->cells[i], before = wire->cells[MAX(i - 1, 0)];
        g_assert_cmpint(abs(spot.x - before.x) + abs(spot.y - before.y), ==, i > 0);
        if (wire->gap[i])
            g_assert_true(wire_is_straight(wire, i) &&
                          (*owner(claims, spot) >= FIRST_WIRE || claims->partial));
        else
            claim(claims, spot, i == 0 || i == last ? BOX : NOBODY, me);
    }
    for (int i = 0; i < wire->label_count; i++)
        claim_label(claims, diagram, wire, &wire->labels[i], me);
    g_assert_cmpint(*owner(claims, wire->cells[last - 1]), ==, me);
}

/* Of the wires that leave `source`, or all if it is -1. */
static void assert_nothing_shared(const Diagram *diagram, const GraphLayout *layout, int source)
{
    g_autofree int *owners = g_new0(int, (size_t)(layout->plan.width * layout->plan.height));
    Claims claims = {&layout->plan, owners, layout->detail == DETAIL_OUTLINE};
    for (int i = 0; i < diagram->node_count; i++) {
        Box box = layout->plan.boxes[i];
        for (int cell = 0; cell < box.width * box.height; cell++)
            claim(&claims, (Spot){box.x + cell % box.width, box.y + cell / box.width}, NOBODY, BOX);
    }
    for (guint w = 0; w < layout->wires->len; w++)
        if (source < 0 || diagram->edges[layout_wire(layout, w)->edge].from == source)
            claim_wire(&claims, diagram, layout_wire(layout, w), FIRST_WIRE + (int)w);
}

static void assert_every_edge_once(const Diagram *diagram, const GraphLayout *layout)
{
    g_autofree int *seen = g_new0(int, (size_t)diagram->edge_count + 1);
    for (guint w = 0; w < layout->wires->len; w++) {
        const Wire *wire = layout_wire(layout, w);
        for (int i = 0; i < wire->label_count; i++)
            seen[wire->labels[i].edge]++;
        if (wire->two_way && layout->detail == DETAIL_MERGED &&
            diagram_is_mirrored(diagram, wire->edge))
            seen[diagram->edges[wire->edge].back]++;
    }
    for (int e = 0; e < diagram->edge_count; e++)
        g_assert_cmpint(seen[e], ==, 1);
}

static void assert_sound(const Diagram *diagram, const GraphLayout *layout)
{
    assert_every_edge_once(diagram, layout);
    if (layout->detail < DETAIL_OUTLINE)
        assert_nothing_shared(diagram, layout, -1);
    for (int i = 0; i < diagram->node_count && layout->detail >= DETAIL_OUTLINE; i++)
        assert_nothing_shared(diagram, layout, i);
}

static void test_random_diagrams_are_sound(void)
{
    Random random = random_seeded(7, 0);
    int at_detail[DETAIL_BY_STATE + 1] = {0};
    for (int round = 0; round < 150; round++) {
        int nodes = 1 + (int)random_below(&random, 14);
        int edges = (int)random_below(&random, 4 * (uint32_t)nodes);
        int width = round % 3 ? WIDTH : (int)random_below(&random, 140);
        int height = round % 3 ? HEIGHT : (int)random_below(&random, 50);
        g_autoptr(Diagram) diagram = random_diagram(&random, nodes, edges);
        for (int i = 0; i < nodes && round % 5 == 0; i++) {
            diagram->nodes[i].pinned = random_below(&random, 2);
            diagram->nodes[i].position =
                (Position){(int)random_below(&random, 4) - 1, (int)random_below(&random, 3) * 500};
        }
        g_autoptr(GraphLayout) layout = layout_new(diagram, width, height, NULL);
        if (!layout)
            continue;
        g_assert_true(layout->plan.width <= width && layout->plan.height <= height);
        assert_sound(diagram, layout);
        at_detail[layout->detail]++;
    }
    g_assert_cmpint(at_detail[DETAIL_FULL], >, 50);
    g_assert_cmpint(at_detail[DETAIL_MERGED], >, 0);
    g_assert_cmpint(at_detail[DETAIL_OUTLINE], >, 5);
    g_assert_cmpint(at_detail[DETAIL_BY_STATE], >, 5);
}

static void test_paths_of_up_to_twelve_are_whole_and_uncrossed(void)
{
    for (int nodes = 1; nodes <= 12; nodes++) {
        g_autoptr(Diagram) diagram = two_way_path(nodes);
        g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT, NULL);
        g_assert_nonnull(layout);
        g_assert_cmpint(layout->detail, ==, DETAIL_FULL);
        g_assert_cmpint(layout->crossings, ==, 0);
        assert_sound(diagram, layout);
    }
}

static void test_the_same_input_gives_the_same_layout(void)
{
    Random random = random_seeded(3, 0);
    g_autoptr(Diagram) diagram = random_diagram(&random, 7, 15);
    g_autoptr(GraphLayout) first = layout_new(diagram, WIDTH, HEIGHT, NULL);
    g_autoptr(GraphLayout) second = layout_new(diagram, WIDTH, HEIGHT, NULL);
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
    g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT, NULL);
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
    g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT, NULL);
    g_assert_true(layout->pins_ignored);
    assert_sound(diagram, layout);
}

static void test_a_fair_previous_placement_is_kept(void)
{
    g_autoptr(Diagram) diagram = two_way_path(3);
    Placement previous = {.cells = {{2, 0}, {1, 0}, {0, 0}}};
    g_autoptr(GraphLayout) layout = layout_new(diagram, WIDTH, HEIGHT, &previous);
    for (int i = 0; i < 3; i++)
        g_assert_true(spot_equal(layout->placement.cells[i], previous.cells[i]));
}

static void test_no_room(void)
{
    g_autoptr(Diagram) diagram = two_way_path(30);
    g_assert_null(layout_new(diagram, WIDTH, HEIGHT, NULL));
    g_assert_null(layout_new(diagram, 0, 0, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/random", test_random_diagrams_are_sound);
    g_test_add_func("/layout/paths", test_paths_of_up_to_twelve_are_whole_and_uncrossed);
    g_test_add_func("/layout/deterministic", test_the_same_input_gives_the_same_layout);
    g_test_add_func("/layout/pins", test_pinned_nodes_stay);
    g_test_add_func("/layout/pins-too-wide", test_pins_that_do_not_fit_are_ignored);
    g_test_add_func("/layout/previous", test_a_fair_previous_placement_is_kept);
    g_test_add_func("/layout/no-room", test_no_room);
    return g_test_run();
}
