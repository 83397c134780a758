#include "layout/wiring.h"

#include "base/random.h"
#include "layout/label.h"

#include <stdlib.h>
#include <string.h>

/* A wire that costs this much more than a straight line is too hard to follow. */
#define MOST_DETOUR 220
#define MOST_BENDS 4

/* How many places for its arrowhead a wire tries, to find room for its label. */
#define MOST_HEADS 4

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

/* What its way costs, or -1 if it has none that is easy to follow. */
static int find_way(const Wiring *wiring, const GraphLayout *layout, Wire *wire)
{
    const DiagramEdge *ends = &wiring->diagram->edges[wire->edge];
    const Box *boxes = layout->plan.boxes;
    bool keep_to_side = !wire->two_way && ends->back >= 0 && layout->detail != DETAIL_BY_STATE;
    int most_cost = MIN(wiring->most_cost - layout->cost, span(&layout->plan, ends) + MOST_DETOUR);
    if (router_work(wiring->router) > wiring->most_work)
        return -1;
    int cost = router_find(wiring->router, wiring->board, boxes[ends->from], boxes[ends->to],
                           keep_to_side, most_cost, wire);
    return cost < 0 || count_bends(wire) > MOST_BENDS ? -1 : cost;
}

/* The same with its labels. The board stays as it was. */
static int find_labelled_way(const Wiring *wiring, const GraphLayout *layout, Wire *wire)
{
    Board *board = wiring->board;
    int barred[MOST_HEADS], count = 0, way = 0, labels = -1;
    while (labels < 0 && count < (wire->two_way ? 1 : MOST_HEADS)) {
        way = find_way(wiring, layout, wire);
        if (way < 0)
            break;
        labels = label_place_all(board, wiring->diagram, wire);
        barred[count] = board_index(board, wire->cells[wire->length - 2]);
        board->squares[barred[count++]].no_head = true;
    }
    while (count > 0)
        board->squares[barred[--count]].no_head = false;
    return labels < 0 ? -1 : way + labels;
}

/* False if it has no way or no room for its labels, and then the board is as it was, or if the
 * layout is past a bound. */
static bool lay_wire(const Wiring *wiring, int edge, bool two_way, GraphLayout *layout)
{
    const Diagram *diagram = wiring->diagram;
    const DiagramEdge *ends = &diagram->edges[edge];
    Wire wire = {.edge = edge, .two_way = two_way};
    bool labelled = two_way || layout->detail != DETAIL_OUTLINE;
    int cost = (labelled ? find_labelled_way : find_way)(wiring, layout, &wire);
    if (cost < 0)
        return false;
    int bends = count_bends(&wire);
    int crossings = board_lay_wire(wiring->board, diagram, &wire);

    /* Half of the distance is forgiven, or cramped plans would beat roomy ones. */
    layout->cost += cost + 10 * bends * (bends - 1) - span(&layout->plan, ends) / 2;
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

/* Finds room among all the wires for the labels of the one-way wires that leave one state. */
static bool label_state(const Wiring *wiring, int source, GraphLayout *layout)
{
    const Diagram *diagram = wiring->diagram;
    g_autoptr(Board) board = board_copy(wiring->board);
    for (guint w = 0; w < layout->wires->len; w++) {
        Wire *wire = &g_array_index(layout->wires, Wire, w);
        if (wire->two_way || diagram->edges[wire->edge].from != source)
            continue;
        if (label_place_all(board, diagram, wire) < 0)
            return false;
        board_lay_label(board, diagram, &wire->labels[0]);
    }
    return true;
}

bool wiring_lay(const Wiring *wiring, int *order, GraphLayout *layout)
{
    g_array_set_size(layout->wires, 0);
    layout->cost = layout->crossings = 0;
    bool by_state = layout->detail == DETAIL_BY_STATE;
    if (!by_state && !lay_together(wiring, order, -1, layout))
        return false;
    for (int source = 0; layout->detail >= DETAIL_OUTLINE && source < wiring->diagram->node_count;
         source++)
        if (!(by_state ? lay_state(wiring, order, source, layout)
                       : label_state(wiring, source, layout)))
            return false;
    return true;
}
