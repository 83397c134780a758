/* Which states of a line are named along its axis. */
#pragma once

#include "layout/shape.h"

typedef struct {
    int first, every; /* columns */
} LineTicks;

/* Every 1st, 2nd, 5th, 10th... state, where there is `room` for so many names, counted so that
 * numbered states show round numbers. */
LineTicks line_ticks(const Shape *shape, const char *const *names, double room);
