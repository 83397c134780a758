#include "layout/wiring.h"

#include "base/random.h"
#include "layout/label.h"

#include <stdlib.h>
#include <string.h>

/* A wire that costs this much more than a straight line is too hard to follow. */
#define MOST_DETOUR 220
#define MOST_BENDS 4

static int span(const BoxPlan *plan, const DiagramEdge *edge)
{
    Box from = plan->boxes[edge->from], to = plan->boxes[edge->to];
    return 2 * abs(from.x - to.x) + 4 * abs(from.y - to.y);
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void wiring_order(const Diagram *diagram, const BoxPlan *plan, unsigned seed, int *order)
{
    int count = diagram->edge_count;
    for (int e = 0; e < count; e++) {
        const DiagramEdge *edge = &diagram->edges[e];
        Box from = plan->boxes[edge->from], to = plan->boxes[edge->to];
        int rank = span(plan, edge) + (from.x != to.x && from.y != to.y ? 30 : 0);

        /* The two edges of a pair draw the same number, and so stay together. */
        Random random = random_seeded(seed, (uint64_t)MAX(e, edge->back));
        order[e] = (rank + (seed ? (int)random_below(&random, 80) : 0)) * count + e;
    }
    qsort(order, (size_t)count, sizeof *order, compare_ints);
    for (int e = 0; e < count; e++)
        order[e] %= count;
}

static int count_bends(const Wire *wire)
{
    int bends = 0;
    for (int i = 1; i < wire->length - 1; i++)
        bends += !wire_is_straight(wire, i);
    return bends;
}

/* False if it has no way or no room for its labels, and then the board is as it was, or if the
 * layout is past a bound. */
static bool lay_wire(const Wiring *wiring, int edge, bool two_way, GraphLayout *layout)
{
    const Diagram *diagram = wiring->diagram;
    const DiagramEdge *ends = &diagram->edges[edge];
    const Box *boxes = layout->plan.boxes;
    bool keep_to_side = !two_way && ends->back >= 0 && layout->detail != DETAIL_BY_STATE;
    int most_cost = MIN(wiring->most_cost - layout->cost, span(&layout->plan, ends) + MOST_DETOUR);
    if (router_work(wiring->router) > wiring->most_work)
        return false;
    Wire wire = {.edge = edge, .two_way = two_way};
    int cost = router_find(wiring->router, wiring->board, boxes[ends->from], boxes[ends->to],
                           keep_to_side, most_cost, &wire);
    int bends = cost < 0 ? 0 : count_bends(&wire);
    if (cost < 0 || bends > MOST_BENDS)
        return false;
    int label_cost =
        layout->detail == DETAIL_OUTLINE ? 0 : label_place(wiring->board, diagram, &wire);
    if (label_cost < 0)
        return false;
    int crossings = board_lay_wire(wiring->board, diagram, &wire);

    /* Half of the distance is forgiven, or cramped plans would beat roomy ones. */
    layout->cost += cost + label_cost + 10 * bends * (bends - 1) - span(&layout->plan, ends) / 2;
    layout->crossings += crossings < 0 ? wiring->most_crossings + 1 : crossings;
    g_array_append_val(layout->wires, wire);
    return true;
}

static bool lay_edge(const Wiring *wiring, int edge, GraphLayout *layout)
{
    int back = wiring->diagram->edges[edge].back;
    if (layout->detail == DETAIL_FULL || layout->detail == DETAIL_BY_STATE || back < 0)
        return lay_wire(wiring, edge, false, layout);
    return back < edge || lay_wire(wiring, edge, true, layout) ||
           (lay_wire(wiring, edge, false, layout) && lay_wire(wiring, back, false, layout));
}

/* Lays the edges that leave `source` on a clear board, or all of them if it is -1. */
static bool lay_together(const Wiring *wiring, int *order, int source, GraphLayout *layout)
{
    const Diagram *diagram = wiring->diagram;
    board_reset(wiring->board, &layout->plan, diagram->node_count);
    for (int i = 0; i < diagram->edge_count; i++) {
        int edge = order[i];
        if (source >= 0 && diagram->edges[edge].from != source)
            continue;
        if (!lay_edge(wiring, edge, layout) || layout->crossings > wiring->most_crossings) {
            memmove(order + 1, order, (size_t)i * sizeof *order);
            order[0] = edge;
            return false;
        }
    }
    return true;
}

static bool lay_state(const Wiring *wiring, int *order, int source, GraphLayout *layout)
{
    guint wires = layout->wires->len;
    int cost = layout->cost, crossings = layout->crossings;
    for (int tries = 0; tries < 4; tries++) {
        if (lay_together(wiring, order, source, layout))
            return true;
        g_array_set_size(layout->wires, wires);
        layout->cost = cost;
        layout->crossings = crossings;
    }
    return false;
}

static Wire reversed(const Wire *wire, int back)
{
    Wire twin = {.edge = back, .two_way = true, .length = wire->length};
    for (int i = 0; i < wire->length; i++) {
        twin.cells[i] = wire->cells[wire->length - 1 - i];
        twin.gap[i] = wire->gap[wire->length - 1 - i];
    }
    return twin;
}

/* Its label may cover the wires of other states, but not those of its own. */
static bool label_wire(const Wiring *wiring, Wire *wire, GraphLayout *layout)
{
    const Diagram *diagram = wiring->diagram;
    board_reset(wiring->board, &layout->plan, diagram->node_count);
    for (guint w = 0; w < layout->wires->len; w++) {
        const Wire *other = layout_wire(layout, w);
        if (other == wire || diagram->edges[other->edge].from != diagram->edges[wire->edge].from)
            continue;
        Wire copy = *other; /* so that it keeps its gaps */
        board_lay_wire(wiring->board, diagram, &copy);
    }
    return label_place_one_way(wiring->board, diagram, wire) >= 0;
}

/* Gives each edge a wire of its own, in the cells that it shares with the edge back, and a label.
 */
static bool label_outline(const Wiring *wiring, GraphLayout *layout)
{
    for (guint w = layout->wires->len; w-- > 0;) {
        const Wire *wire = layout_wire(layout, w);
        if (!wire->two_way)
            continue;
        Wire twin = reversed(wire, wiring->diagram->edges[wire->edge].back);
        g_array_append_val(layout->wires, twin);
    }
    for (guint w = 0; w < layout->wires->len; w++)
        if (!label_wire(wiring, &g_array_index(layout->wires, Wire, w), layout))
            return false;
    return true;
}

bool wiring_lay(const Wiring *wiring, int *order, GraphLayout *layout)
{
    g_array_set_size(layout->wires, 0);
    layout->cost = layout->crossings = 0;
    if (layout->detail != DETAIL_BY_STATE)
        return lay_together(wiring, order, -1, layout) &&
               (layout->detail != DETAIL_OUTLINE || label_outline(wiring, layout));
    for (int source = 0; source < wiring->diagram->node_count; source++)
        if (!lay_state(wiring, order, source, layout))
            return false;
    return true;
}
