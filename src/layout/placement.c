#include "layout/placement.h"

#include <stdlib.h>

enum {
    STEP_COST = 10,
    BEND_COST = 8,
    DETOUR_COST = 25,
    CLASH_COST = 25
};

int placement_edge_cost(Spot a, Spot b, int stride)
{
    int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    int cost = STEP_COST * dx / stride + STEP_COST * dy;
    if (dx && dy)
        return cost + BEND_COST;
    return cost + (dx > stride || dy > stride ? DETOUR_COST : 0);
}

static int turn(Spot a, Spot b, Spot c)
{
    int area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    return (area > 0) - (area < 0);
}

static bool lies_between(Spot a, Spot b, Spot c)
{
    return turn(a, b, c) == 0 && (c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y) < 0;
}

static int count_clashes(const Spot *cells, const Diagram *diagram)
{
    int clashes = 0;
    for (int e = 0; e < diagram->edge_count; e++) {
        if (diagram->edges[e].back > e)
            continue;
        Spot a = cells[diagram->edges[e].from], b = cells[diagram->edges[e].to];
        for (int i = 0; i < diagram->node_count; i++)
            clashes += lies_between(a, b, cells[i]);
        for (int f = 0; f < e; f++) {
            Spot c = cells[diagram->edges[f].from], d = cells[diagram->edges[f].to];
            clashes += diagram->edges[f].back < f && turn(a, b, c) * turn(a, b, d) < 0 &&
                       turn(c, d, a) * turn(c, d, b) < 0;
        }
    }
    return clashes;
}

static bool is_lopsided(const Placement *placement, int count)
{
    int mirrored = 0;
    for (int i = 0; i < count; i++) {
        Spot image = {placement->columns - 1 - placement->cells[i].x, placement->cells[i].y};
        for (int j = 0; j < count; j++)
            mirrored += spot_equal(placement->cells[j], image);
    }
    return mirrored < count;
}

void placement_measure(Placement *placement, const Diagram *diagram)
{
    Spot *cells = placement->cells, least = cells[0];
    for (int i = 0; i < diagram->node_count; i++)
        least = (Spot){MIN(least.x, cells[i].x), MIN(least.y, cells[i].y)};
    placement->columns = placement->rows = 1;
    placement->stride = 2;
    for (int i = 0; i < diagram->node_count; i++) {
        cells[i] = (Spot){cells[i].x - least.x, cells[i].y - least.y};
        placement->columns = MAX(placement->columns, cells[i].x + 1);
        placement->rows = MAX(placement->rows, cells[i].y + 1);
        for (int j = 0; j < i; j++)
            if (cells[i].y == cells[j].y && abs(cells[i].x - cells[j].x) == 1)
                placement->stride = 1;
    }
    if (placement->columns <= 2)
        placement->stride = 1;

    /* Counting is quadratic, and so many edges are tangled wherever the nodes are. */
    bool tangled = diagram->edge_count > 4 * DIAGRAM_MAX_NODES;
    placement->clashes = tangled ? diagram->edge_count : count_clashes(cells, diagram);
    placement->lopsided = is_lopsided(placement, diagram->node_count);
    placement->cost = CLASH_COST * placement->clashes + placement->rows + placement->lopsided;
    for (int e = 0; e < diagram->edge_count; e++)
        placement->cost += placement_edge_cost(cells[diagram->edges[e].from],
                                               cells[diagram->edges[e].to], placement->stride);
}
