/* A right-angled wire between two boxes, with its labels. */
#pragma once

#include "layout/diagram.h"

#define WIRE_MAX_CELLS 256

typedef struct {
    int edge;
    Spot at;     /* of its first character */
    bool padded; /* the wire leaves a blank on each side */
} WireLabel;

typedef struct {
    int edge;
    bool two_way; /* it stands for the edge back too, and has an arrowhead at each end */

    /* The first and the last are its ports, on the boxes' borders. */
    int length;
    Spot cells[WIRE_MAX_CELLS];
    bool gap[WIRE_MAX_CELLS]; /* another wire crosses here, and owns the cell */

    /* A lone label is near the source. On a two-way wire each is beside its own arrowhead, and
     * mirrored edges share one in the middle. */
    int label_count;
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
