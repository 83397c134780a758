/* Finds the cheapest way for one wire, by A* over cells and headings. */
#pragma once

#include "layout/board.h"

typedef struct Router Router;

/* Has room for any board of that area. */
Router *router_new(int width, int height);
void router_free(Router *router);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Router, router_free)

/* Faint wires cross each other more readily, which makes their ways quicker to find. */
void router_set_faint(Router *router, bool faint);

/* Fills in the wire's cells and returns their cost, or -1 if there is no way for `most_cost`. One
 * of a two-way pair should `keep_to_side`, like traffic, so that the two never cross. */
int router_find(Router *router, const Board *board, Box from, Box to, bool keep_to_side,
                int most_cost, Wire *wire);

/* The steps searched so far: a measure of time that is the same on every machine. */
int router_work(const Router *router);
