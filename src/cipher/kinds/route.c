#include "cipher/kinds/route.h"

/* How many of the first `steps` of a zigzag are on the rail. */
static guint32 visits(guint32 rails, guint32 rail, guint32 steps)
{
    guint32 cycle = 2 * (rails - 1), down = (steps + cycle - 1 - rail) / cycle;
    return rail == 0 || rail == rails - 1 ? down : down + (steps + rail - 1) / cycle;
}

Route route_new(const GeneralKey *key, size_t count)
{
    guint32 width = key->period, next = 0;
    Route route = {key, (guint32)count, (guint32)count / width, (guint32)count % width, {0}};
    if ((key->variant & PATTERN_MASK) == PATTERN_RAILS)
        for (guint32 rail = 0; rail < width; rail++) {
            route.start[rail] = next - visits(width, rail, key->places[0]);
            next = route.start[rail] + visits(width, rail, key->places[0] + route.count);
        }
    if (!route_is_keyed(key))
        return route;
    if ((key->variant & PATTERN_MASK) == PATTERN_ROWS) {
        for (guint32 column = 0; column < width; column++) {
            route.start[column] = next;
            next += route.rows + (key->places[column] < route.rest);
        }
        return route;
    }
    guint8 column_at[KEY_MAX_PLACES] = {0};
    for (guint32 column = 0; column < width; column++)
        column_at[key->places[column]] = (guint8)column;
    for (guint32 turn = 0; turn < width; turn++) {
        guint8 column = column_at[turn];
        route.start[column] = key->variant & ROUTE_TAIL_STAYS ? column : next;
        next += ((key->variant & PATTERN_MASK) == PATTERN_COLUMNS ? route.rows : 0) +
                (column < route.rest);
    }
    return route;
}

static guint32 find_source_by_rows(const Route *route, guint32 place)
{
    guint32 width = route->key->period;
    if (route_is_keyed(route->key)) {
        guint32 column = width - 1;
        while (route->start[column] > place)
            column--;
        return (place - route->start[column]) * width + route->key->places[column];
    }
    bool is_long = place < route->rest * (route->rows + 1);
    guint32 height = route->rows + is_long, evened = is_long ? place : place - route->rest;
    return evened % height * width + evened / height;
}

static guint32 find_source(const Route *route, guint32 place)
{
    const GeneralKey *key = route->key;
    guint32 width = key->period, row = place / width, column = place % width;
    switch (key->variant & PATTERN_MASK) {
    case PATTERN_COLUMNS:
        return row + (key->variant & ROUTE_IN_ORDER
                          ? column * route->rows + MIN(column, route->rest)
                          : route->start[column]);
    case PATTERN_BLOCKS:
        return row * width + (row < route->rows ? key->places[column] : route->start[column]);
    case PATTERN_RAILS: {
        guint32 step = place + key->places[0], cycle = 2 * (width - 1);
        guint32 rail = MIN(step % cycle, cycle - step % cycle);
        return route->start[rail] + visits(width, rail, step);
    }
    default:
        return find_source_by_rows(route, place);
    }
}

void route_follow(const Route *route, guint32 from, guint32 length, guint32 *sources)
{
    const GeneralKey *key = route->key;
    guint32 last = route->count - 1;
    for (guint32 i = 0; i < length; i++) {
        guint32 place = from + i;
        if (place > last) {
            sources[i] = place;
            continue;
        }
        guint32 source = find_source(route, key->reversed != key->from_end ? last - place : place);
        sources[i] = key->from_end ? last - source : source;
    }
}
