#include "layout/label.h"

#include <stdlib.h>

enum {
    CRAMPED_COST = 8,
    UPRIGHT_COST = 3,
    NO_ROOM = G_MAXINT / 2
};

/* The stretch of a wire on which one label may sit. */
typedef struct {
    const Board *board;
    const Wire *wire;
    int width;
    int first, last;
    int ideal; /* the cell that it should cover */
} Stretch;

static int distance_cost(const Stretch *stretch, int first, int last)
{
    return MAX(first - stretch->ideal, 0) + MAX(stretch->ideal - last, 0);
}

/* With the label covering the wire from that cell on. */
static int cost_along(const Stretch *stretch, int index, WireLabel *label)
{
    const Wire *wire = stretch->wire;
    int last = index + stretch->width + 2 * label->padded - 1;
    if (last > stretch->last)
        return NO_ROOM;
    for (int i = index; i <= last; i++)
        if (!wire_runs_across(wire, i) ||
            board_use(stretch->board, wire->cells[i].x, wire->cells[i].y) != SQUARE_FREE)
            return NO_ROOM;
    label->at = wire->cells[index];
    label->at.x = MIN(label->at.x, wire->cells[last].x) + label->padded;
    bool central = stretch->ideal > 2 && stretch->ideal < stretch->last;
    int cost = central ? distance_cost(stretch, (index + last) / 2, (index + last) / 2)
                       : distance_cost(stretch, index, last);
    cost += label->padded ? 0 : CRAMPED_COST;
    if (!wire_is_straight(wire, index - 1) || !wire_is_straight(wire, last + 1))
        cost += CRAMPED_COST + (index == 1);
    return cost;
}

/* With the label across an upright piece, `shift` of its characters to the wire's left. */
static int cost_astride(const Stretch *stretch, int index, int shift, WireLabel *label)
{
    const Wire *wire = stretch->wire;
    Spot at = {wire->cells[index].x - shift, wire->cells[index].y};
    if (at.x < 0)
        return NO_ROOM;
    for (int x = at.x; x < at.x + stretch->width; x++)
        if (board_use(stretch->board, x, at.y) != SQUARE_FREE)
            return NO_ROOM;
    for (int i = 0; i < wire->length; i++)
        if (i != index && wire->cells[i].y == at.y && wire->cells[i].x >= at.x - 1 &&
            wire->cells[i].x <= at.x + stretch->width)
            return NO_ROOM;
    int cost = UPRIGHT_COST + 2 * distance_cost(stretch, index, index) +
               abs(2 * shift - (stretch->width - 1));
    for (int x = at.x - 1; x <= at.x + stretch->width; x += stretch->width + 1) {
        SquareUse beside = board_use(stretch->board, x, at.y);
        if (beside == SQUARE_LABEL || beside == SQUARE_ACROSS)
            return NO_ROOM;
        cost += beside == SQUARE_FREE ? 0 : CRAMPED_COST;
    }
    label->at = at;
    return cost;
}

static int place_on(const Stretch *stretch, int edge, WireLabel *best)
{
    int least = NO_ROOM;
    for (int i = stretch->first; i <= stretch->last; i++) {
        if (!wire_is_straight(stretch->wire, i) || i - stretch->ideal >= least)
            continue;
        bool across = wire_runs_across(stretch->wire, i);
        for (int way = 0; way < (across ? 2 : stretch->width); way++) {
            WireLabel label = {.edge = edge, .padded = across && way == 0};
            int cost =
                across ? cost_along(stretch, i, &label) : cost_astride(stretch, i, way, &label);
            if (cost < least) {
                least = cost;
                *best = label;
            }
        }
    }
    return least;
}

static bool touch(const Diagram *diagram, const WireLabel *a, const WireLabel *b)
{
    return a->at.y == b->at.y && a->at.x <= b->at.x + diagram_label_width(diagram, b->edge) &&
           b->at.x <= a->at.x + diagram_label_width(diagram, a->edge);
}

int label_place(const Board *board, const Diagram *diagram, Wire *wire)
{
    int end = wire->length - 1, middle = end / 2, width = diagram_label_width(diagram, wire->edge);
    int cost;
    if (!wire->two_way || diagram_is_mirrored(diagram, wire->edge)) {
        Stretch whole = {
            board, wire, width, 1 + wire->two_way, end - 2, wire->two_way ? middle : 2};
        wire->label_count = 1;
        cost = place_on(&whole, wire->edge, &wire->labels[0]);
    } else {
        int back = diagram->edges[wire->edge].back;
        Stretch far = {board, wire, width, middle + 1, end - 2, end - 2};
        Stretch near = {board, wire, diagram_label_width(diagram, back), 2, middle - 1, 2};
        wire->label_count = 2;
        cost =
            place_on(&far, wire->edge, &wire->labels[0]) + place_on(&near, back, &wire->labels[1]);
        if (cost < NO_ROOM && touch(diagram, &wire->labels[0], &wire->labels[1]))
            return -1;
    }
    return cost < NO_ROOM ? cost : -1;
}

int label_place_one_way(const Board *board, const Diagram *diagram, Wire *wire)
{
    int last = wire->length - 3, width = diagram_label_width(diagram, wire->edge);
    Stretch stretch = {board, wire, width, 1 + wire->two_way, last, wire->two_way ? last : 2};
    int cost = NO_ROOM;
    wire->label_count = 1;
    for (; cost == NO_ROOM && stretch.first >= 1; stretch.first--)
        cost = place_on(&stretch, wire->edge, &wire->labels[0]);
    return cost < NO_ROOM ? cost : -1;
}
