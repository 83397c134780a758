#include "tui/panes/graph/arrangement.h"

#include "layout/order.h"

#include <string.h>

/* A shorter line has room beside the matrix. */
#define LEAST_WIDE_LINE 4

void arrangement_forget(Arrangement *arrangement)
{
    g_clear_pointer(&arrangement->draft, draft_free);
    *arrangement = (Arrangement){0};
}

static void start_afresh(Arrangement *arrangement, const Draft *draft)
{
    State size = draft_size(draft);
    g_autofree int *columns = size <= DIAGRAM_MAX_NODES ? order_in_a_row(draft) : NULL;
    arrangement->edited = false;
    arrangement->in_row = columns;
    arrangement->placement = (Placement){.stride = 1};
    for (State s = 0; s < DIAGRAM_MAX_NODES; s++) {
        arrangement->placed[s] = columns && s < size;
        arrangement->placement.cells[s].x = arrangement->placed[s] ? columns[s] : 0;
    }
}

/* The state that it was, under its name or another, or NO_STATE if it is new. */
static State former_self(const Draft *before, const Draft *draft, State state)
{
    State same = draft_lookup(before, draft_name(draft, state));
    bool renamed = same == NO_STATE && state < draft_size(before) &&
                   draft_lookup(draft, draft_name(before, state)) == NO_STATE;
    return renamed ? state : same;
}

static bool is_pinned_anew(const Draft *before, State was, const Draft *draft, State state)
{
    Position old = {0}, new = {0};
    bool had = was != NO_STATE && draft_position(before, was, &old);
    return had != draft_position(draft, state, &new) || old.column != new.column ||
           old.row != new.row;
}

/* False if the draft has places of its own for them. */
static bool carry_places(Arrangement *arrangement, const Draft *draft)
{
    Arrangement old = *arrangement;
    memset(arrangement->placed, 0, sizeof arrangement->placed);
    for (State s = 0; s < draft_size(draft); s++) {
        State was = former_self(old.draft, draft, s);
        if (is_pinned_anew(old.draft, was, draft, s))
            return false;
        arrangement->placed[s] = was != NO_STATE && old.placed[was];
        if (arrangement->placed[s])
            arrangement->placement.cells[s] = old.placement.cells[was];
    }
    return true;
}

void arrangement_follow(Arrangement *arrangement, const Document *document)
{
    const Draft *draft = document->draft;
    State size = draft_size(draft),
          before = arrangement->draft ? draft_size(arrangement->draft) : 0;
    if (!arrangement->draft || arrangement->revision != document->revision) {
        bool akin = before > 0 && size <= 2 * before + 1 && before <= 2 * size;
        arrangement->edited = true;
        if (!akin || MAX(size, before) > DIAGRAM_MAX_NODES || !carry_places(arrangement, draft))
            start_afresh(arrangement, draft);
        if (!akin)
            arrangement->wide = arrangement->in_row && size >= LEAST_WIDE_LINE;
        g_clear_pointer(&arrangement->draft, draft_free);
        arrangement->draft = draft_copy(draft);
        arrangement->revision = document->revision;
    }
    if (size > DIAGRAM_MAX_NODES && document->shape && document->chain && !arrangement->wide)
        arrangement->wide = document->shape->kind == SHAPE_LINE;
}

static GraphLayout *lay_out_in_place(const Arrangement *arrangement, const Diagram *diagram,
                                     Spot room, const GraphLayout *before)
{
    size_t count = (size_t)diagram->node_count;
    if (!memchr(arrangement->placed, true, count))
        return NULL;
    Placement placement = arrangement->placement;
    Spot capacity = arrangement->in_row && arrangement->wide
                        ? (Spot){G_MAXINT, 1}
                        : boxes_capacity(diagram, room.x, room.y);
    placement_complete(&placement, diagram, arrangement->placed, capacity.x, capacity.y);
    placement_measure(&placement, diagram);
    bool unmoved = before && before->node_count == diagram->node_count &&
                   !memcmp(before->placement.cells, placement.cells, count * sizeof(Spot));
    return layout_in_place(diagram, room.x, room.y, &placement, unmoved ? before : NULL);
}

GraphLayout *arrangement_lay_out(Arrangement *arrangement, const Diagram *diagram, Spot room,
                                 const GraphLayout *before)
{
    GraphLayout *layout = NULL;
    if (arrangement->edited || arrangement->in_row)
        layout = lay_out_in_place(arrangement, diagram, room, before);
    if (!layout && !(arrangement->in_row && arrangement->wide))
        layout = layout_new(diagram, room.x, room.y);
    if (!layout)
        return NULL;
    arrangement->placement = layout->placement;
    for (int i = 0; i < diagram->node_count; i++)
        arrangement->placed[i] = true;
    return layout;
}
