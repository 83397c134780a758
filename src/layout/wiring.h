/* Lays all the wires of one plan, in a given order. */
#pragma once

#include "layout/layout.h"
#include "layout/route.h"

typedef struct {
    const Diagram *diagram;
    Board *board;
    Router *router;
    int most_cost, most_crossings, most_work; /* past any the attempt is given up */
} Wiring;

/* Fills `order` with the edges, shortest first. A seed other than 0 stirs them a little. */
void wiring_order(const Diagram *diagram, const BoxPlan *plan, unsigned seed, int *order);

/* Sets the layout's wires, crossings and cost from its plan and detail. On failure the edge that
 * failed moves to the front of `order`, ready for another try. */
bool wiring_lay(const Wiring *wiring, int *order, GraphLayout *layout);
