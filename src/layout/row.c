#include "layout/row.h"

#include <stdlib.h>

enum {
    ARCH_HEIGHT = 2, /* the label, and the arrowhead */
    RAIL_HEIGHT = 3, /* the rail, the label and the arrowhead */
    ARCHED_BOX = 4,  /* two ports between its corners */
    WIDEST_PITCH = 20
};

static bool joins_only_neighbours(const Diagram *diagram, const Placement *placement)
{
    for (int e = 0; e < diagram->edge_count; e++) {
        const DiagramEdge *edge = &diagram->edges[e];
        if (abs(placement->cells[edge->from].x - placement->cells[edge->to].x) != 1)
            return false;
    }
    return true;
}

/* An arch spans the gap and a corner of each box, and a branch's label needs a blank beside it. */
static bool plan_row(const Diagram *diagram, Spot room, bool arched, GraphLayout *layout)
{
    Needs needs = boxes_needs(diagram);
    int columns = layout->placement.columns, text = MAX(needs.name, needs.note);
    int least_box = MAX(needs.note + 2, arched ? ARCHED_BOX : 0);
    int least_gap = arched ? MAX(needs.label - 2, 1) : 1;
    int overhang = arched ? 0 : MAX(needs.label - least_box + 1, 0) / 2;
    int width = room.x - 2 * overhang;
    int box = MIN((width + least_gap) / columns - least_gap, text + 4);
    if (box < least_box || columns < 2)
        return false;
    int pitch = MIN((width - box) / (columns - 1), MAX(WIDEST_PITCH, box + least_gap + 2));
    while (arched && box > MAX(text + 2, ARCHED_BOX + 1) && pitch - box < needs.label)
        box--;
    int above = arched ? ARCH_HEIGHT : RAIL_HEIGHT, below = arched ? ARCH_HEIGHT : 0;
    int height = needs.has_notes ? 4 : 3;
    BoxPlan *plan = &layout->plan;
    *plan = (BoxPlan){.width = (columns - 1) * pitch + box + 2 * overhang,
                      .height = above + height + below,
                      .pitch = {pitch, above + height + below}};
    for (int i = 0; i < diagram->node_count; i++)
        plan->boxes[i] = (Box){overhang + layout->placement.cells[i].x * pitch, above, box, height};
    return plan->height <= room.y && pitch > needs.label + (arched ? 2 : 0);
}

static void run_to(Wire *wire, Spot end)
{
    for (Spot at = wire->cells[wire->length - 1]; !spot_equal(at, end);) {
        at.x += (end.x > at.x) - (end.x < at.x);
        at.y += (end.y > at.y) - (end.y < at.y);
        wire->cells[wire->length++] = at;
    }
}

/* From one port to another, by way of a row of cells above or below them. */
static Wire bridge(int edge, Spot from, Spot to, int row)
{
    Wire wire = {.edge = edge, .length = 1, .cells = {from}, .label_count = 1};
    run_to(&wire, (Spot){from.x, row});
    run_to(&wire, (Spot){to.x, row});
    run_to(&wire, to);
    return wire;
}

static Wire arch(int edge, Box from, Box to, int width)
{
    bool rightwards = to.x > from.x;
    int left = MIN(from.x, to.x) + from.width - 2, right = MAX(from.x, to.x) + 1;
    int y = rightwards ? from.y : from.y + from.height - 1;
    int row = y + (rightwards ? -ARCH_HEIGHT : ARCH_HEIGHT);
    Wire wire = bridge(edge, (Spot){rightwards ? left : right, y},
                       (Spot){rightwards ? right : left, y}, row);
    int spare = right - left - 1 - width, behind = spare >= 4 ? 2 : spare / 2;
    wire.labels[0] = (WireLabel){
        edge, {rightwards ? right - behind - width : left + 1 + behind, row}, .padded = spare >= 4};
    return wire;
}

static Wire branch(int edge, Box from, Box to, int width)
{
    Spot port = {to.x + (to.width - 1) / 2, to.y};
    Wire wire = bridge(edge, (Spot){from.x + (from.width - 1) / 2, from.y}, port, 0);
    wire.labels[0] = (WireLabel){edge, {port.x - (width - 1) / 2, 1}, .astride = true};
    return wire;
}

bool row_lay(const Diagram *diagram, int width, int height, GraphLayout *layout)
{
    bool arched = joins_only_neighbours(diagram, &layout->placement);
    Spot room = {arched ? width : MIN(width, WIRE_MAX_CELLS - 2 * RAIL_HEIGHT), height};
    if (!plan_row(diagram, room, arched, layout))
        return false;
    layout->detail = arched ? DETAIL_FULL : DETAIL_BY_STATE;
    layout->branching = !arched;
    const Box *boxes = layout->plan.boxes;
    for (int e = 0; e < diagram->edge_count; e++) {
        Wire wire =
            (arched ? arch : branch)(e, boxes[diagram->edges[e].from], boxes[diagram->edges[e].to],
                                     diagram_label_width(diagram, e));
        g_array_append_val(layout->wires, wire);
    }
    return true;
}
