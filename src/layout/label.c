#include "layout/label.h"

#include <stdlib.h>

enum {
    CRAMPED_COST = 8,
    UPRIGHT_COST = 3,
    NEAR_STEPS = 2, /* a label so near is by its arrowhead, however short the wire */
    NO_ROOM = G_MAXINT / 2
};

/* A wire as seen from one of its arrowheads, which is at step 0. */
typedef struct {
    const Board *board;
    const Wire *wire;
    int head, direction;
    int width;
    int last; /* the last step that the label may cover */
} Approach;

static int index_at(const Approach *approach, int step)
{
    return approach->head + approach->direction * step;
}

static Spot cell_at(const Approach *approach, int step)
{
    return approach->wire->cells[index_at(approach, step)];
}

/* Whether another wire or a label has a claim on the cell. */
static bool is_shared(const Approach *approach, int step)
{
    int index = index_at(approach, step);
    Spot cell = cell_at(approach, step);
    SquareUse use = board_use(approach->board, cell.x, cell.y);
    return use == SQUARE_CROSSING || use == SQUARE_LABEL || use == SQUARE_BLANK ||
           (wire_is_straight(approach->wire, index) &&
            use == (wire_runs_across(approach->wire, index) ? SQUARE_DOWN : SQUARE_ACROSS));
}

static bool is_by(const WireLabel *label, int width, Spot spot)
{
    int reach = label_reach(label, spot.y);
    return abs(spot.y - label->at.y) <= 1 && spot.x >= label->at.x - reach &&
           spot.x < label->at.x + width + reach;
}

/* Whether a label on these steps is plainly this wire's and this arrowhead's. */
static bool is_plain(const Approach *approach, int first, int last, const WireLabel *label)
{
    int beyond = approach->wire->length - 3 - last;
    if (last > approach->last || first > MAX(beyond, NEAR_STEPS))
        return false;
    for (int step = first - 1; step <= last + 1; step++)
        if (is_shared(approach, step))
            return false;
    if (approach->wire->two_way && is_by(label, approach->width, cell_at(approach, last + beyond)))
        return false;
    return !board_has_head_by(approach->board, label, approach->width, cell_at(approach, 0));
}

/* With the label covering the wire from that step on. An arrowhead never stands after a blank. */
static int cost_along(const Approach *approach, int first, WireLabel *label)
{
    const Wire *wire = approach->wire;
    int last = first + approach->width + 2 * label->padded - 1;
    if (last > approach->last || (label->padded && first == 1))
        return NO_ROOM;
    for (int step = first; step <= last; step++)
        if (!wire_runs_across(wire, index_at(approach, step)))
            return NO_ROOM;
    label->at = cell_at(approach, first);
    label->at.x = MIN(label->at.x, cell_at(approach, last).x) + label->padded;
    if (!is_plain(approach, first, last, label))
        return NO_ROOM;
    bool hemmed = !wire_is_straight(wire, index_at(approach, first - 1)) ||
                  !wire_is_straight(wire, index_at(approach, last + 1));
    return abs(first - 2) + CRAMPED_COST * (!label->padded + hemmed) + (label->padded && hemmed);
}

/* With the label across an upright piece, `shift` of its characters to the wire's left. */
static int cost_astride(const Approach *approach, int step, int shift, WireLabel *label)
{
    const Wire *wire = approach->wire;
    Spot cell = cell_at(approach, step), at = {cell.x - shift, cell.y};
    if (at.x < 1)
        return NO_ROOM;
    for (int x = at.x - 1; x <= at.x + approach->width; x++) {
        SquareUse use = board_use(approach->board, x, at.y);
        bool beside = x < at.x || x == at.x + approach->width;
        if (x != cell.x && use != SQUARE_FREE && !(beside && use == SQUARE_BLANK))
            return NO_ROOM;
    }
    for (int i = 0; i < wire->length; i++)
        if (wire->cells[i].y == at.y && wire->cells[i].x != cell.x &&
            wire->cells[i].x >= at.x - 1 && wire->cells[i].x <= at.x + approach->width)
            return NO_ROOM;
    label->at = at;
    if (!is_plain(approach, step, step, label))
        return NO_ROOM;
    bool has_stem = step > 1 || approach->last < 3;
    return UPRIGHT_COST + 2 * MAX(step - 2, !has_stem) + abs(2 * shift - (approach->width - 1));
}

/* A cell between the arrowheads of a two-way wire is for neither label. */
static int place(const Board *board, const Diagram *diagram, Wire *wire, int which)
{
    int edge = which ? diagram->edges[wire->edge].back : wire->edge, least = NO_ROOM;
    Approach approach = {board,
                         wire,
                         .head = which ? 1 : wire->length - 2,
                         .direction = which ? 1 : -1,
                         .width = diagram_label_width(diagram, edge),
                         .last = wire->two_way ? (wire->length - 5) / 2 : wire->length - 3};
    for (int step = 1; step <= approach.last && step - 2 < least; step++) {
        if (!wire_is_straight(wire, index_at(&approach, step)))
            continue;
        bool across = wire_runs_across(wire, index_at(&approach, step));
        for (int way = 0; way < (across ? 2 : approach.width); way++) {
            WireLabel label = {.edge = edge, .padded = !across || way == 0, .astride = !across};
            int cost = across ? cost_along(&approach, step, &label)
                              : cost_astride(&approach, step, way, &label);
            if (cost < least) {
                least = cost;
                wire->labels[which] = label;
            }
        }
    }
    return least < NO_ROOM ? least : -1;
}

static bool touch(const Diagram *diagram, const WireLabel *a, const WireLabel *b)
{
    return a->at.y == b->at.y && a->at.x <= b->at.x + diagram_label_width(diagram, b->edge) &&
           b->at.x <= a->at.x + diagram_label_width(diagram, a->edge);
}

int label_place_all(const Board *board, const Diagram *diagram, Wire *wire)
{
    wire->label_count = 1 + wire->two_way;
    int forth = place(board, diagram, wire, 0);
    if (forth < 0 || !wire->two_way)
        return forth;
    int back = place(board, diagram, wire, 1);
    return back < 0 || touch(diagram, &wire->labels[0], &wire->labels[1]) ? -1 : forth + back;
}
