/* What there is to draw: plain boxes and the labelled edges between them. */
#pragma once

#include "chain/draft.h"

/* The most states that are placed on a grid. */
#define DIAGRAM_MAX_NODES 36

typedef struct {
    int x, y;
} Spot;

static inline bool spot_equal(Spot a, Spot b)
{
    return a.x == b.x && a.y == b.y;
}

typedef struct {
    int name_width; /* in character cells; a box may cut the name short */
    int note_width; /* of a line under the name, which is never cut; 0 if there is none */
    bool pinned;
    Position position; /* where it is pinned */
} DiagramNode;

/* Self-loops are notes, not edges. */
typedef struct {
    int from, to;
    int back; /* the edge the other way, or -1 */
    NumberText label;
} DiagramEdge;

typedef struct {
    int node_count, edge_count;
    DiagramNode nodes[DIAGRAM_MAX_NODES];
    DiagramEdge *edges;
} Diagram;

/* Nodes without text or edges. */
Diagram *diagram_new(int node_count);

/* The draft's states, positions and edges, with labels of at most `label_width` characters and no
 * notes. NULL if it has no states or too many. */
Diagram *diagram_of_draft(const Draft *draft, size_t label_width);

void diagram_free(Diagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagram, diagram_free)

/* Joins two different nodes that have no edge that way yet. */
void diagram_connect(Diagram *diagram, int from, int to, NumberText label);

/* The edge, or -1. */
int diagram_find_edge(const Diagram *diagram, int from, int to);

/* Whether both have the same layout: they differ at most in their labels' digits. */
bool diagram_same_shape(const Diagram *a, const Diagram *b);

int diagram_label_width(const Diagram *diagram, int edge);
