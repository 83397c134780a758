#include "layout/route.h"

#include <stdlib.h>
#include <string.h>

enum {
    ACROSS_COST = 2,
    DOWN_COST = 4,
    BEND_COST = 16,
    CROSSING_COST = 50,
    FAINT_CROSSING_COST = 14
};

/* Costs are small whole numbers, so the queue is a stack for each. */
#define BUCKETS 1024

typedef enum {
    EAST,
    SOUTH,
    WEST,
    NORTH
} Heading;

/* A cell, entered with a heading. Its number is 4 * cell + heading. */
typedef struct {
    uint16_t search; /* the other fields are stale unless this is the present one */
    uint16_t cost;
    int parent; /* -1 for the cell outside the first port */
} Step;

typedef struct {
    int step, next;
    int16_t x, y;
    uint16_t cost;
} Queued;

struct Router {
    Step *steps;
    Queued *queue;
    int queued, capacity;
    int buckets[BUCKETS];
    uint16_t search;
    int work;
    bool faint;

    const Board *board;
    Box target;
    int most_cost, lowest;
};

static const Spot strides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

Router *router_new(int width, int height)
{
    size_t steps = 4 * (size_t)((width + 2) * (height + 2));
    Router *router = g_new0(Router, 1);
    router->steps = g_new0(Step, steps);
    router->capacity = 2 * (int)steps;
    router->queue = g_new(Queued, 2 * steps);
    return router;
}

void router_free(Router *router)
{
    g_free(router->steps);
    g_free(router->queue);
    g_free(router);
}

void router_set_faint(Router *router, bool faint)
{
    router->faint = faint;
}

int router_work(const Router *router)
{
    return router->work;
}

/* Wires look best in the middle of a side, or a little to their left where they come in pairs. */
static int port_cost(Box box, Spot port, Heading heading, bool keep_to_side)
{
    int side = !keep_to_side ? 0 : heading == EAST || heading == NORTH ? -1 : 1;
    if (heading == EAST || heading == WEST)
        return 3 * abs(2 * (port.y - box.y) - (box.height - 1) - side * (box.height - 3));
    return 2 * abs(2 * (port.x - box.x) - (box.width - 1) - side * MIN(box.width - 3, 6));
}

/* What is left to pay at the least. */
static int estimate(Box box, Spot spot, Heading heading)
{
    int right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    int dx = spot.x <= box.x ? box.x + 1 - spot.x : spot.x >= right ? right - 1 - spot.x : 0;
    int dy = spot.y <= box.y ? box.y + 1 - spot.y : spot.y >= bottom ? bottom - 1 - spot.y : 0;
    int ahead = strides[heading].x * dx + strides[heading].y * dy;
    int aside = strides[heading].x * dy + strides[heading].y * dx;
    int bends = ahead < 0 ? 2 : aside != 0;
    return ACROSS_COST * abs(dx) + DOWN_COST * abs(dy) + BEND_COST * bends;
}

static void offer(Router *router, Spot spot, Heading heading, int cost, int parent)
{
    int number = 4 * board_index(router->board, spot) + (int)heading;
    Step *step = &router->steps[number];
    if (step->search == router->search && step->cost <= cost)
        return;
    int bound = cost + estimate(router->target, spot, heading);
    if (bound > router->most_cost || router->queued == router->capacity)
        return;
    *step = (Step){router->search, (uint16_t)cost, parent};
    router->queue[router->queued] =
        (Queued){number, router->buckets[bound], (int16_t)spot.x, (int16_t)spot.y, step->cost};
    router->buckets[bound] = router->queued++;
    router->lowest = MIN(router->lowest, bound);
}

static void leave(Router *router, Box box, Spot port, Heading heading, bool keep_to_side,
                  bool two_way)
{
    Spot outside = {port.x + strides[heading].x, port.y + strides[heading].y};
    const Square *square = &router->board->squares[board_index(router->board, outside)];
    if (square->use == SQUARE_FREE && !(two_way && square->no_head))
        offer(router, outside, heading,
              port_cost(box, port, heading, keep_to_side) + square->toll[heading % 2], -1);
}

static bool is_port(Box box, Spot spot, Heading heading)
{
    int x = spot.x - box.x, y = spot.y - box.y;
    if (heading == EAST || heading == WEST)
        return x >= 0 && x < box.width && y > 0 && y < box.height - 1;
    return y >= 0 && y < box.height && x > 0 && x < box.width - 1;
}

/* An arrowhead needs a piece of its wire behind it, and no other wire's number by it. */
static bool suits_a_head(const Router *router, int step)
{
    const Square *squares = router->board->squares;
    return !squares[step / 4].no_head && squares[router->steps[step].parent / 4].use == SQUARE_FREE;
}

static void expand(Router *router, const Queued *here, bool keep_to_side)
{
    const Board *board = router->board;
    Heading before = (Heading)(here->step % 4);
    bool clear = board->squares[here->step / 4].use == SQUARE_FREE;
    bool moving = router->steps[here->step].parent >= 0;
    for (int turn = -(clear && moving); turn <= (clear && moving); turn++) {
        Heading heading = (Heading)(((int)before + turn) & 3);
        Spot spot = {here->x + strides[heading].x, here->y + strides[heading].y};
        const Square *square = &board->squares[board_index(board, spot)];
        bool down = heading % 2;
        int cost = here->cost + (down ? DOWN_COST : ACROSS_COST) + (turn ? BEND_COST : 0);
        if (square->use == SQUARE_FREE)
            cost += square->toll[down];
        else if (moving && square->use == (down ? SQUARE_ACROSS : SQUARE_DOWN))
            cost += router->faint ? FAINT_CROSSING_COST : CROSSING_COST;
        else if (!turn && clear && moving && is_port(router->target, spot, heading) &&
                 suits_a_head(router, here->step))
            cost += port_cost(router->target, spot, heading, keep_to_side);
        else
            continue;
        offer(router, spot, heading, cost, here->step);
    }
}

static bool trace(const Router *router, int last, Wire *wire)
{
    int first = last;
    wire->length = 2;
    for (; router->steps[first].parent >= 0; first = router->steps[first].parent)
        wire->length++;
    if (wire->length > WIRE_MAX_CELLS)
        return false;
    for (int i = wire->length - 1, step = last; i > 0; i--, step = router->steps[step].parent)
        wire->cells[i] = board_spot(router->board, step / 4);
    Spot stride = strides[first % 4];
    wire->cells[0] = (Spot){wire->cells[1].x - stride.x, wire->cells[1].y - stride.y};
    return true;
}

int router_find(Router *router, const Board *board, Box from, Box to, bool keep_to_side,
                int most_cost, Wire *wire)
{
    router->search++;
    router->queued = 0;
    router->board = board;
    router->target = to;
    router->most_cost = MIN(most_cost, BUCKETS - 1);
    router->lowest = BUCKETS;
    router->work += 20;
    memset(router->buckets, -1, sizeof router->buckets);
    for (int x = from.x + 1; x < from.x + from.width - 1; x++) {
        leave(router, from, (Spot){x, from.y}, NORTH, keep_to_side, wire->two_way);
        leave(router, from, (Spot){x, from.y + from.height - 1}, SOUTH, keep_to_side,
              wire->two_way);
    }
    for (int y = from.y + 1; y < from.y + from.height - 1; y++) {
        leave(router, from, (Spot){from.x, y}, WEST, keep_to_side, wire->two_way);
        leave(router, from, (Spot){from.x + from.width - 1, y}, EAST, keep_to_side, wire->two_way);
    }
    while (router->lowest <= router->most_cost) {
        int *top = &router->buckets[router->lowest];
        if (*top < 0) {
            router->lowest++;
            continue;
        }
        const Queued *here = &router->queue[*top];
        *top = here->next;
        if (here->cost != router->steps[here->step].cost)
            continue;
        if (board->squares[here->step / 4].use == SQUARE_SOLID)
            return trace(router, here->step, wire) ? here->cost : -1;
        router->work++;
        expand(router, here, keep_to_side);
    }
    return -1;
}
