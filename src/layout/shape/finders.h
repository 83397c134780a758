/* The ways to find a shape. Each gives NULL if the chain is not of its kind. */
#pragma once

#include "layout/shape.h"

#define MAX_LINKS 4

/* The states that an edge joins to one state, either way; then NO_STATE. */
typedef struct {
    State to[MAX_LINKS];
} Links;

typedef struct {
    const Draft *draft;
    State size;
    const Links *links; /* for each state; NULL if any has too many */
    const int *numbers; /* in each state's name; NULL unless the names differ in just that */
    const State *order; /* the states by those numbers, or else as they are listed */
    const State *rank;  /* of each state in that order */
} Clues;

static inline int links_count(const Links *links)
{
    int count = 0;
    while (count < MAX_LINKS && links->to[count] != NO_STATE)
        count++;
    return count;
}

static inline bool links_have(const Links *links, State state)
{
    return links->to[0] == state || links->to[1] == state || links->to[2] == state ||
           links->to[3] == state;
}

/* The states in one row. */
Shape *shape_of_order(ShapeKind kind, const State *order, State size);

/* A grid, or a line if it is one cell thick. Takes the places; NULL if two are the same or if they
 * lie far apart. */
Shape *shape_of_places(Position *places, State size);

/* Reads `count` whole numbers from each name, if all names are otherwise alike. The caller frees
 * them. */
int *shape_read_numbers(const Draft *draft, int count);

Shape *shape_from_pairs(const Clues *clues);   /* names such as r3c4 or (3,4) */
Shape *shape_from_bits(const Clues *clues);    /* names such as 0110 */
Shape *shape_from_path(const Clues *clues);    /* a line or a ring of edges */
Shape *shape_from_drift(const Clues *clues);   /* a line along which the chain jumps */
Shape *shape_from_rows(const Clues *clues);    /* a grid that is listed row by row */
Shape *shape_from_squares(const Clues *clues); /* a grid in any order */
Shape *shape_from_throws(const Clues *clues);  /* a board */
