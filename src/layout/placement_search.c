/* Finds good placements, by swapping nodes on each grid that fits. */
#include "layout/placement.h"

#include "base/random.h"

#include <string.h>

#define MAX_SLOTS 64

/* The trial moves that one grid may spend on shuffled starts. */
#define SHUFFLE_BUDGET 6000

/* One grid, with the nodes in its slots. */
typedef struct {
    int count;
    Spot slots[MAX_SLOTS]; /* as an ox ploughs, so that each is next to the one before */
    bool fixed[MAX_SLOTS];
    int16_t distance[MAX_SLOTS][MAX_SLOTS];
    int occupant[MAX_SLOTS]; /* or -1 */
    int slot_of[DIAGRAM_MAX_NODES];
} Seating;

typedef struct {
    int count;
    int node[2 * DIAGRAM_MAX_NODES]; /* once for each edge, in or out */
} Neighbours;

typedef struct {
    const Diagram *diagram;
    Neighbours neighbours[DIAGRAM_MAX_NODES];
    bool pinned[DIAGRAM_MAX_NODES];
    Spot pins[DIAGRAM_MAX_NODES];
    int pin_count;
} Placer;

/* What the node's edges cost with it in `slot`, leaving out those to `other`. */
static int cost_at(const Placer *placer, const Seating *seating, int node, int slot, int other)
{
    if (node < 0)
        return 0;
    const Neighbours *neighbours = &placer->neighbours[node];
    int cost = 0;
    for (int i = 0; i < neighbours->count; i++)
        if (neighbours->node[i] != other)
            cost += seating->distance[slot][seating->slot_of[neighbours->node[i]]];
    return cost;
}

static void seat(Seating *seating, int node, int slot)
{
    seating->occupant[slot] = node;
    if (node >= 0)
        seating->slot_of[node] = slot;
}

static void swap_slots(Seating *seating, int s, int t)
{
    int node = seating->occupant[s];
    seat(seating, seating->occupant[t], s);
    seat(seating, node, t);
}

/* Swaps nodes until no swap helps. Returns the work done. */
static int descend(const Placer *placer, Seating *seating)
{
    int work = 0, degree = 1 + placer->diagram->edge_count / placer->diagram->node_count;
    for (bool improved = true; improved && work < 4 * SHUFFLE_BUDGET;) {
        improved = false;
        for (int s = 0; s < seating->count; s++)
            for (int t = 0; t < s && !seating->fixed[s]; t++) {
                int a = seating->occupant[s], b = seating->occupant[t];
                work += degree;
                if (seating->fixed[t] ||
                    cost_at(placer, seating, a, t, b) + cost_at(placer, seating, b, s, a) >=
                        cost_at(placer, seating, a, s, b) + cost_at(placer, seating, b, t, a))
                    continue;
                swap_slots(seating, s, t);
                improved = true;
            }
    }
    return work;
}

/* False if the grid is too small for the nodes, misses a pin or is needlessly large. */
static bool build_grid(const Placer *placer, int columns, int rows, int stride, Seating *seating)
{
    int nodes = placer->diagram->node_count, count = (columns * rows + stride - 1) / stride;
    if (count < nodes || count > MAX_SLOTS || (placer->pin_count <= 1 && count > nodes * 3 / 2 + 1))
        return false;
    seating->count = 0;
    int pins_met = 0;
    for (int y = 0; y < rows; y++)
        for (int i = 0; i < columns; i++) {
            Spot spot = {y % 2 ? columns - 1 - i : i, y};
            if ((spot.x + y) % stride)
                continue;
            int slot = seating->count++;
            seating->slots[slot] = spot;
            seating->occupant[slot] = -1;
            for (int node = 0; node < nodes; node++)
                if (placer->pinned[node] && spot_equal(placer->pins[node], spot))
                    seat(seating, node, slot);
            seating->fixed[slot] = seating->occupant[slot] >= 0;
            pins_met += seating->fixed[slot];
        }
    for (int s = 0; s < seating->count; s++)
        for (int t = 0; t < seating->count; t++)
            seating->distance[s][t] =
                (int16_t)placement_edge_cost(seating->slots[s], seating->slots[t], stride);
    return pins_met == placer->pin_count;
}

/* Seats the free nodes in their order, in the slots of the given order. */
static void seat_in_order(const Placer *placer, Seating *seating, const int *order)
{
    int node = 0;
    for (int i = 0; i < seating->count; i++) {
        while (node < placer->diagram->node_count && placer->pinned[node])
            node++;
        if (!seating->fixed[order[i]])
            seat(seating, node < placer->diagram->node_count ? node++ : -1, order[i]);
    }
}

/* How far round the grid's edge a slot is, clockwise; inner slots come last. */
static int ring_rank(Spot spot, int columns, int rows)
{
    if (spot.y == 0 || spot.x == columns - 1)
        return spot.x + spot.y;
    return spot.y == rows - 1 || spot.x == 0 ? 2 * (columns + rows) - spot.x - spot.y : G_MAXINT;
}

static void sort_as_ring(const Seating *seating, int columns, int rows, int *order)
{
    for (int i = 0; i < seating->count; i++) {
        int j = i, rank = ring_rank(seating->slots[i], columns, rows);
        for (; j > 0 && ring_rank(seating->slots[order[j - 1]], columns, rows) > rank; j--)
            order[j] = order[j - 1];
        order[j] = i;
    }
}

/* Turns it over where that brings the first state nearer to where reading starts. */
static void face_reader(Placement *placement, int count)
{
    Spot first = placement->cells[0], last = {placement->columns - 1, placement->rows - 1};
    for (int i = 0; i < count; i++) {
        if (2 * first.x > last.x)
            placement->cells[i].x = last.x - placement->cells[i].x;
        if (2 * first.y > last.y)
            placement->cells[i].y = last.y - placement->cells[i].y;
    }
}

/* Starts from the states' own order, as a snake and as a ring, and then from shuffles. A later
 * start must do better to win, so that a reader finds the states in order where that costs nothing.
 */
static Placement best_on_grid(const Placer *placer, Seating *seating, int columns, int rows)
{
    const Diagram *diagram = placer->diagram;
    Random random = random_seeded(1, 0);
    Placement best = {.cost = G_MAXINT / 2};
    int order[MAX_SLOTS] = {0};
    for (int start = 0, work = 0; start < 2 || (work < SHUFFLE_BUDGET && start < 12); start++) {
        for (int i = 0; i < seating->count; i++) {
            int j = start < 2 ? i : (int)random_below(&random, (uint32_t)i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        if (start == 1)
            sort_as_ring(seating, columns, rows, order);
        seat_in_order(placer, seating, order);
        work += descend(placer, seating) + diagram->edge_count * diagram->edge_count / 8;

        Placement trial = {0};
        for (int node = 0; node < diagram->node_count; node++)
            trial.cells[node] = seating->slots[seating->slot_of[node]];
        placement_measure(&trial, diagram);

        /* On a tie, what fills this grid wins: a smaller grid has proposed the other. */
        if (trial.cost < best.cost + (trial.columns > best.columns))
            best = trial;
    }
    if (placer->pin_count == 0)
        face_reader(&best, diagram->node_count);
    return best;
}

/* The value's place among the others, with wide gaps narrowed to one empty line. */
static int squeeze(int value, const int *others, int count)
{
    int place = 0;
    for (;;) {
        int below = G_MININT;
        for (int i = 0; i < count; i++)
            if (others[i] < value)
                below = MAX(below, others[i]);
        if (below == G_MININT)
            return place;
        place += MIN(value - below, 2);
        value = below;
    }
}

/* Of nodes pinned to one cell, the first keeps it. */
static void read_pins(Placer *placer)
{
    const Diagram *diagram = placer->diagram;
    int columns[DIAGRAM_MAX_NODES], rows[DIAGRAM_MAX_NODES], count = 0;
    for (int i = 0; i < diagram->node_count; i++) {
        Position position = diagram->nodes[i].position;
        placer->pinned[i] = diagram->nodes[i].pinned;
        for (int j = 0; j < count; j++)
            placer->pinned[i] &= columns[j] != position.column || rows[j] != position.row;
        if (placer->pinned[i]) {
            columns[count] = position.column;
            rows[count++] = position.row;
        }
    }
    for (int i = 0; i < diagram->node_count; i++)
        if (placer->pinned[i])
            placer->pins[i] = (Spot){squeeze(diagram->nodes[i].position.column, columns, count),
                                     squeeze(diagram->nodes[i].position.row, rows, count)};
    placer->pin_count = count;
}

/* Keeps the list sorted, bounded and free of repeats. Returns its new length. */
static int insert(Placement *list, int count, const Placement *placement)
{
    int at = 0;
    for (; at < count && list[at].cost <= placement->cost; at++)
        if (!memcmp(list[at].cells, placement->cells, sizeof placement->cells))
            return count;
    if (at == PLACEMENT_MAX_CANDIDATES)
        return count;
    count = MIN(count + 1, PLACEMENT_MAX_CANDIDATES);
    memmove(&list[at + 1], &list[at], (size_t)(count - 1 - at) * sizeof *list);
    list[at] = *placement;
    return count;
}

int placement_propose(const Diagram *diagram, int across, int down, bool honour_pins,
                      Placement candidates[PLACEMENT_MAX_CANDIDATES])
{
    Placer placer = {.diagram = diagram};
    if (honour_pins)
        read_pins(&placer);
    if (placer.pin_count == diagram->node_count) {
        memcpy(candidates[0].cells, placer.pins, sizeof placer.pins);
        placement_measure(&candidates[0], diagram);
        return 1;
    }
    for (int e = 0; e < diagram->edge_count; e++) {
        Neighbours *from = &placer.neighbours[diagram->edges[e].from];
        Neighbours *to = &placer.neighbours[diagram->edges[e].to];
        from->node[from->count++] = diagram->edges[e].to;
        to->node[to->count++] = diagram->edges[e].from;
    }
    int count = 0;
    for (int stride = 1; stride <= 2; stride++)
        for (int rows = stride; rows <= down; rows++)
            for (int width = stride, grids = 0; width <= across && grids < 2; width++) {
                int columns = (width - 1) * stride + 1;
                Seating seating;
                if (!build_grid(&placer, columns, rows, stride, &seating))
                    continue;
                Placement best = best_on_grid(&placer, &seating, columns, rows);
                count = insert(candidates, count, &best);
                grids++;
            }
    return count;
}
