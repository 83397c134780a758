/* A diagram as boxes and right-angled wires on a grid of character cells. The same input gives the
 * same layout on every machine, because the search counts its steps and never looks at a clock. */
#pragma once

#include "layout/boxes.h"
#include "layout/wire.h"

typedef enum {
    DETAIL_FULL,     /* a wire for each edge */
    DETAIL_MERGED,   /* two-way pairs share a wire where there is room for their labels */
    DETAIL_OUTLINE,  /* pairs share a wire, and only one state's labels may be drawn together */
    DETAIL_BY_STATE, /* only wires that leave the same state may be drawn together */
} Detail;

typedef struct {
    Detail detail;
    int node_count;
    Placement placement;
    BoxPlan plan;
    GArray *wires; /* of Wire */
    int crossings, cost;
    bool branching;    /* a state's wires share their cells until they part */
    bool pins_ignored; /* the pinned places did not fit the area */
} GraphLayout;

/* NULL if the area has no room even for one state's wires at a time. */
GraphLayout *layout_new(const Diagram *diagram, int width, int height);

/* The same with the nodes in the given cells, even if that shows less. `before`, which may be NULL,
 * has the same cells, and its boxes stay unless others show more. */
GraphLayout *layout_in_place(const Diagram *diagram, int width, int height,
                             const Placement *placement, const GraphLayout *before);

void layout_free(GraphLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphLayout, layout_free)

static inline const Wire *layout_wire(const GraphLayout *layout, size_t index)
{
    return &g_array_index(layout->wires, Wire, index);
}
