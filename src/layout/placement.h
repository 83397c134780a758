/* Gives each node a cell of a small grid, so that joined nodes are near each other. Lines, rings
 * and triangles are all grids, some of them with empty cells. */
#pragma once

#include "layout/diagram.h"

typedef struct {
    Spot cells[DIAGRAM_MAX_NODES];
    int columns, rows;
    int stride;    /* the least distance between two nodes of a row: 2 where rows are staggered */
    int cost;      /* a guess at what its wires will cost */
    bool lopsided; /* its shape is not its own mirror image */
    int clashes;   /* straight edges that would cross each other or pass through a node */
} Placement;

#define PLACEMENT_MAX_CANDIDATES 32

/* Fills `candidates` with the best placement on each grid of at most that many nodes across and
 * down, cheapest first, and returns how many there are. With `honour_pins`, pinned nodes keep their
 * places relative to each other. */
int placement_propose(const Diagram *diagram, int across, int down, bool honour_pins,
                      Placement candidates[PLACEMENT_MAX_CANDIDATES]);

/* Finds a cell for each node that is not `placed`, near its neighbours, and leaves the others as
 * they are, at least one of them. It takes at most `across` nodes a row and `down` rows where it
 * can. */
void placement_complete(Placement *placement, const Diagram *diagram, const bool *placed,
                        int across, int down);

/* Works out the other fields from the cells, which it shifts to start at (0, 0). */
void placement_measure(Placement *placement, const Diagram *diagram);

/* A guess at the cost of a wire between two cells. */
int placement_edge_cost(Spot a, Spot b, int stride);
