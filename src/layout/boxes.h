/* Turns a placement into boxes of character cells, as roomy as the area allows. */
#pragma once

#include "layout/placement.h"

/* Its border included. */
typedef struct {
    int x, y, width, height;
} Box;

typedef struct {
    Box boxes[DIAGRAM_MAX_NODES];
    int width, height; /* of the part of the area that boxes and wires may use */
    Spot pitch;        /* from one cell of the placement to the next */
    int cost;          /* for names cut short and for tight gaps */
} BoxPlan;

/* The most that any box or label needs. `note` is also the least width to which names are cut. */
typedef struct {
    int name, note, label, degree;
    bool has_notes, has_pairs;
} Needs;

Needs boxes_needs(const Diagram *diagram);

/* Whether a name, or a label between two boxes, would have no room to breathe. */
bool boxes_are_cramped(const Diagram *diagram, const BoxPlan *plan);

/* Whether the plan's boxes hold as much of the diagram's text as the other's. */
bool boxes_serve_as_well(const Diagram *diagram, const BoxPlan *plan, const BoxPlan *other);

/* The most boxes that could stand side by side, and on top of each other. */
Spot boxes_capacity(const Diagram *diagram, int width, int height);

/* False if they do not fit. With `lanes` there is room for wires to run round the outside. */
bool boxes_plan(const Diagram *diagram, const Placement *placement, int width, int height,
                bool lanes, BoxPlan *plan);
