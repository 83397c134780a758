#include "layout/placement.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEP_COST = 10,
    BEND_COST = 8,
    DETOUR_COST = 25,
    CLASH_COST = 25,
    GROWTH_COST = 12,
    OVERFLOW_COST = 1000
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

/* The nodes that have cells so far. */
typedef struct {
    const Spot *cells;
    const bool *placed;
    int count, stride;
    Spot least, most, room;
} Settlement;

static Settlement survey(const Placement *placement, const bool *placed, int count, Spot room)
{
    Settlement settled = {
        placement->cells,     placed, count, placement->stride, {G_MAXINT, G_MAXINT},
        {G_MININT, G_MININT}, room};
    for (int i = 0; i < count; i++) {
        Spot cell = placement->cells[i];
        if (!placed[i])
            continue;
        settled.least = (Spot){MIN(settled.least.x, cell.x), MIN(settled.least.y, cell.y)};
        settled.most = (Spot){MAX(settled.most.x, cell.x), MAX(settled.most.y, cell.y)};
    }
    return settled;
}

/* Growing makes every box shift, so a gap among them comes first, and then a square shape. */
static int newcomer_cost(const Settlement *settled, const Diagram *diagram, int node, Spot spot)
{
    int columns = MAX(settled->most.x, spot.x) - settled->least.x;
    int across = (columns + settled->stride - 1) / settled->stride + 1;
    int down = MAX(settled->most.y, spot.y) - settled->least.y + 1;
    int cost = GROWTH_COST * (across * across + down * down + down) +
               OVERFLOW_COST * ((across > settled->room.x) + (down > settled->room.y));
    for (int i = 0; i < settled->count; i++) {
        Spot cell = settled->cells[i];
        if (!settled->placed[i])
            continue;
        if (cell.y == spot.y && abs(cell.x - spot.x) < settled->stride)
            return G_MAXINT;
        bool joined =
            diagram_find_edge(diagram, i, node) >= 0 || diagram_find_edge(diagram, node, i) >= 0;
        cost +=
            placement_edge_cost(cell, spot, settled->stride) * (4 * joined + (i == node - 1)) / 4;
    }
    return cost;
}

void placement_complete(Placement *placement, const Diagram *diagram, const bool *placed,
                        int across, int down)
{
    bool known[DIAGRAM_MAX_NODES];
    memcpy(known, placed, (size_t)diagram->node_count * sizeof *known);
    for (int node = 0; node < diagram->node_count; node++) {
        if (known[node])
            continue;
        Settlement settled = survey(placement, known, diagram->node_count, (Spot){across, down});
        int least = G_MAXINT;
        for (int y = settled.least.y; y <= settled.most.y + 1; y++)
            for (int x = settled.least.x; x <= settled.most.x + settled.stride; x++) {
                int cost = newcomer_cost(&settled, diagram, node, (Spot){x, y});
                if (cost < least) {
                    least = cost;
                    placement->cells[node] = (Spot){x, y};
                }
            }
        known[node] = true;
    }
}
