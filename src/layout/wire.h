/* A right-angled wire between two boxes, with its labels. */
#pragma once

#include "layout/diagram.h"

#define WIRE_MAX_CELLS 256

/* A number stands on its own wire, by its own arrowhead, and by no other. */
typedef struct {
    int edge;
    Spot at;      /* of its first character */
    bool padded;  /* it has a blank on each side */
    bool astride; /* of an upright piece of the wire */
} WireLabel;

/* How far past the label's ends a cell is still by it, in its own row or in one next to that. */
static inline int label_reach(const WireLabel *label, int row)
{
    return row == label->at.y ? 3 : label->astride;
}

typedef struct {
    int edge;
    bool two_way; /* it stands for the edge back too, and has an arrowhead at each end */

    /* The first and the last are its ports, on the boxes' borders. */
    int length;
    Spot cells[WIRE_MAX_CELLS];
    bool gap[WIRE_MAX_CELLS]; /* another wire crosses here, and owns the cell */

    int label_count; /* that of `edge`, and then that of the edge back */
    WireLabel labels[2];
} Wire;

/* Whether the wire neither starts, ends nor bends at that cell. */
static inline bool wire_is_straight(const Wire *wire, int index)
{
    if (index <= 0 || index >= wire->length - 1)
        return false;
    Spot before = wire->cells[index - 1], after = wire->cells[index + 1];
    return before.x == after.x || before.y == after.y;
}

static inline bool wire_runs_across(const Wire *wire, int index)
{
    return wire_is_straight(wire, index) && wire->cells[index - 1].y == wire->cells[index].y;
}
