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

/* The most boxes that could stand side by side, and on top of each other. */
Spot boxes_capacity(const Diagram *diagram, int width, int height);

/* False if they do not fit. With `lanes` there is room for wires to run round the outside. */
bool boxes_plan(const Diagram *diagram, const Placement *placement, int width, int height,
                bool lanes, BoxPlan *plan);
