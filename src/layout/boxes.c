#include "layout/boxes.h"

enum {
    LEAST_NAME = 3,    /* cells of a name that is cut short */
    LONGEST_NAME = 20, /* and of any name */
    LEAST_ROW_GAP = 2, /* a label and an arrowhead */
    WIDEST_GAP = 30,
    TALLEST_GAP = 9,
    BUSY_DEGREE = 7, /* with so many edges at a box, wires will carry two labels */
    CUT_COST = 25,
    TIGHT_COST = 4,
};

Needs boxes_needs(const Diagram *diagram)
{
    Needs needs = {.label = 1, .note = 1};
    int degree[DIAGRAM_MAX_NODES] = {0};
    for (int e = 0; e < diagram->edge_count; e++) {
        needs.label = MAX(needs.label, diagram_label_width(diagram, e));
        needs.has_pairs |= diagram->edges[e].back >= 0;
        degree[diagram->edges[e].from]++;
        degree[diagram->edges[e].to]++;
    }
    for (int i = 0; i < diagram->node_count; i++) {
        const DiagramNode *node = &diagram->nodes[i];
        needs.name = MAX(needs.name, MIN(node->name_width, LONGEST_NAME));
        needs.note = MAX(needs.note, node->note_width);
        needs.has_notes |= node->note_width > 0;
        needs.degree = MAX(needs.degree, degree[i]);
    }
    needs.note = MAX(needs.note, MIN(needs.name, LEAST_NAME));
    return needs;
}

static int least_height(const Needs *needs)
{
    return needs->has_notes ? 4 : 3;
}

Spot boxes_capacity(const Diagram *diagram, int width, int height)
{
    Needs needs = boxes_needs(diagram);
    int gap = needs.label + 2;
    return (Spot){(width + gap) / (needs.note + 2 + gap),
                  (height + LEAST_ROW_GAP) / (least_height(&needs) + LEAST_ROW_GAP)};
}

bool boxes_are_cramped(const Diagram *diagram, const BoxPlan *plan)
{
    Needs needs = boxes_needs(diagram);
    int width = plan->boxes[0].width;
    return width < needs.name + 4 || plan->pitch.x - width < needs.label + 5;
}

bool boxes_serve_as_well(const Diagram *diagram, const BoxPlan *plan, const BoxPlan *other)
{
    Needs needs = boxes_needs(diagram);
    Box box = plan->boxes[0];
    return box.width >= MIN(MAX(needs.name, needs.note) + 2, other->boxes[0].width) &&
           box.height >= least_height(&needs);
}

/* One direction of the plan. */
typedef struct {
    int size, gap, margin;
    int steps, stride; /* the last box is `steps` from the first; neighbours are `stride` apart */
} Axis;

static int gap_in(int room, const Axis *axis)
{
    if (axis->steps == 0)
        return room < axis->size ? -1 : G_MAXINT;
    return (room - axis->size) * axis->stride / axis->steps - axis->size;
}

static int offset(const Axis *axis, int step)
{
    return axis->margin + step * (axis->size + axis->gap) / axis->stride;
}

static int extent(const Axis *axis)
{
    return offset(axis, axis->steps) + axis->size + axis->margin;
}

/* Spreads the boxes, and gives the margins what is left, up to `most_margin`. */
static void spread(Axis *axis, int room, int most_gap, int most_margin)
{
    int gap = gap_in(room - 2 * axis->margin, axis);
    axis->gap = MIN(gap, most_gap);
    axis->margin = MIN(axis->margin + (room - extent(axis)) / 2, most_margin);
}

/* Gives up padding, then the gaps' comfort, and last the ends of names. */
static bool plan_across(const Needs *needs, int width, bool stacked, Axis *axis, int *cost)
{
    int text = MAX(needs->name, needs->note), room = width - 2 * axis->margin;
    int easy_gap = needs->label + 6, least_gap = needs->label + 2;
    axis->size = MIN(MAX(text + 6, 11), MAX(text + 4, 13));
    while (axis->size > text + 4 && gap_in(room, axis) < 2 * easy_gap)
        axis->size--;
    int wished_gap = needs->degree >= BUSY_DEGREE ? 2 * easy_gap - 2 : easy_gap;
    while (axis->size > text + 2 && gap_in(room, axis) < wished_gap)
        axis->size--;
    while (axis->size >= needs->note + 2 && gap_in(room, axis) < least_gap)
        axis->size--;
    if (axis->size < needs->note + 2)
        return false;
    if (axis->size > text + 2 && (axis->size - text) % 2)
        axis->size += gap_in(room, axis) > easy_gap ? 1 : -1;

    /* Between stacked boxes the two wires of a pair need room for a label each. */
    while (stacked && needs->has_pairs && axis->size < needs->label + 5 &&
           gap_in(room, axis) > least_gap + 1)
        axis->size++;
    spread(axis, width, WIDEST_GAP, 8);
    *cost += CUT_COST * MAX(text + 2 - axis->size, 0) + TIGHT_COST * MAX(easy_gap - axis->gap, 0);
    return true;
}

static bool plan_down(const Needs *needs, int height, int least_gap, Axis *axis, int *cost)
{
    int room = height - 2 * axis->margin;
    axis->size = needs->has_notes || needs->degree > 1 ? 5 : 3;
    if (axis->size == 5 && gap_in(room, axis) < 5)
        axis->size = 4;
    if (gap_in(room, axis) < least_gap)
        axis->size = least_height(needs);
    if (gap_in(room, axis) < least_gap)
        return false;
    spread(axis, height, TALLEST_GAP, 4);
    *cost += 3 * TIGHT_COST * MAX(2 * least_gap - axis->gap, 0);
    return true;
}

/* A bit for each row in which some node has another right under it. */
static guint64 stacked_rows(const Placement *placement, int count)
{
    const Spot *cells = placement->cells;
    guint64 rows = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            if (cells[i].x == cells[j].x && cells[i].y + 1 == cells[j].y)
                rows |= (guint64)1 << cells[i].y % 64;
    return rows;
}

/* Wires between stacked boxes have only the gap for their labels, while staggered boxes are joined
 * round a corner. So where gaps are tight, each staggered row gives a line to a stacked one. */
static int lent_lines(const Axis *down, guint64 stacked, int row)
{
    int takers = __builtin_popcountll(stacked), loans = MIN(takers, down->steps - takers);
    int taken = __builtin_popcountll(stacked & (((guint64)1 << row % 64) - 1)), given = row - taken;
    return down->gap < 2 || down->gap > 4 ? 0 : MIN(taken, loans) - MIN(given, loans);
}

bool boxes_plan(const Diagram *diagram, const Placement *placement, int width, int height,
                bool lanes, BoxPlan *plan)
{
    Needs needs = boxes_needs(diagram);
    Axis across = {.steps = placement->columns - 1, .stride = placement->stride};
    Axis down = {.steps = placement->rows - 1, .stride = 1};
    across.margin = width / (lanes ? 12 : placement->columns > 2 * across.stride ? 44 : 14);
    down.margin = height / (lanes ? 9 : placement->rows > 2 ? 24 : 12);
    guint64 stacked = stacked_rows(placement, diagram->node_count);
    plan->cost = 0;
    while (!plan_across(&needs, width, stacked != 0, &across, &plan->cost))
        if (--across.margin < 0)
            return false;
    while (!plan_down(&needs, height, stacked ? LEAST_ROW_GAP : 1, &down, &plan->cost))
        if (--down.margin < 0)
            return false;
    plan->width = extent(&across);
    plan->height = extent(&down);
    plan->pitch = (Spot){(across.size + across.gap) / across.stride, down.size + down.gap};
    for (int i = 0; i < diagram->node_count; i++) {
        Spot cell = placement->cells[i];
        int y = offset(&down, cell.y) + lent_lines(&down, stacked, cell.y);
        plan->boxes[i] = (Box){offset(&across, cell.x), y, across.size, down.size};
    }
    return true;
}
