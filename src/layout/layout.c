#include "layout/layout.h"

#include "layout/row.h"
#include "layout/wiring.h"

#include <string.h>

/* The router's steps for each level of detail, twice that for an outline, and for all: about 8 ms.
 */
#define WORK_BUDGET 56000
#define TOTAL_BUDGET 210000

/* The cells that a wire needs around it; with fewer there is no point in trying. */
#define CELLS_A_WIRE 24

/* With fewer cells for each label, two-way wires that cross make a tangle. */
#define CELLS_A_CROSSED_LABEL 64

enum {
    LOPSIDED_COST = 35,
    CLASH_COST = 30,
    FAR_START_COST = 8,
    FAMILIAR_BONUS = 1000 /* more than any wires gain from other boxes */
};

/* Long wires use up the steps, so a tangle that fails in a wide area may be solved in this one. */
enum {
    SNUG_WIDTH = 64,
    SNUG_HEIGHT = 30
};

#define MAX_TRIALS 8
#define MAX_ORDERS 12

/* One way to put the boxes. */
typedef struct {
    Placement placement;
    BoxPlan plan;
    int handicap;
} Trial;

typedef struct {
    const Diagram *diagram;
    int width, height;
    Wiring wiring;
    int *order;
    Trial trials[2 * PLACEMENT_MAX_CANDIDATES + 2];
    int trial_count;

    GraphLayout *scratch, *best;
    const Trial *winner;
    int best_score;
} Search;

static GraphLayout *layout_empty(const Diagram *diagram)
{
    GraphLayout *layout = g_new0(GraphLayout, 1);
    layout->node_count = diagram->node_count;
    layout->wires = g_array_new(false, false, sizeof(Wire));
    return layout;
}

void layout_free(GraphLayout *layout)
{
    if (layout)
        g_array_unref(layout->wires);
    g_free(layout);
}

static int promise(const Trial *trial)
{
    return 2 * trial->placement.cost + trial->handicap;
}

/* What is wrong with a placement, apart from its wires. */
static int ugliness(const Diagram *diagram, const Placement *placement)
{
    int cost = 4 * placement->rows + CLASH_COST * placement->clashes;
    if (placement->lopsided)
        cost += LOPSIDED_COST * diagram->edge_count / diagram->node_count;
    return cost + FAR_START_COST * (placement->cells[0].x + placement->cells[0].y);
}

/* Keeps the most promising trials first. */
static void add_trial(Search *search, const Placement *placement, const BoxPlan *plan, int bonus)
{
    Trial trial = {*placement, *plan, plan->cost + ugliness(search->diagram, placement) - bonus};
    int at = search->trial_count++;
    for (; at > 0 && promise(&search->trials[at - 1]) > promise(&trial); at--)
        search->trials[at] = search->trials[at - 1];
    search->trials[at] = trial;
}

/* With and without outer lanes. */
static void add_trials(Search *search, const Placement *placement)
{
    BoxPlan plan;
    for (int lanes = 0; lanes <= (placement->clashes > 0); lanes++)
        if (boxes_plan(search->diagram, placement, search->width, search->height, lanes, &plan))
            add_trial(search, placement, &plan, 0);
}

static void gather_trials(Search *search, bool honour_pins)
{
    const Diagram *diagram = search->diagram;
    Spot capacity = boxes_capacity(diagram, search->width, search->height);
    Placement candidates[PLACEMENT_MAX_CANDIDATES];
    int count = placement_propose(diagram, capacity.x, capacity.y, honour_pins, candidates);
    for (int i = 0; i < count; i++)
        add_trials(search, &candidates[i]);
}

/* Wires the trial in the present order, and keeps the result if it is the best so far. */
static bool attempt(Search *search, const Trial *trial, Detail detail)
{
    GraphLayout *layout = search->scratch;
    layout->detail = detail;
    layout->placement = trial->placement;
    layout->plan = trial->plan;
    search->wiring.most_cost = search->best_score - trial->handicap + 40;
    if (!wiring_lay(&search->wiring, search->order, layout))
        return false;
    int score = layout->cost + trial->handicap;
    if (score < search->best_score) {
        search->best_score = score;
        search->winner = trial;
        search->scratch = search->best;
        search->best = layout;
    }
    return true;
}

static int count_wires(const Diagram *diagram, Detail detail)
{
    int leaving[DIAGRAM_MAX_NODES] = {0}, most = 0, merged = 0;
    for (int e = 0; e < diagram->edge_count; e++) {
        leaving[diagram->edges[e].from]++;
        most = MAX(most, leaving[diagram->edges[e].from]);
        merged += diagram->edges[e].back < e;
    }
    return detail == DETAIL_FULL ? diagram->edge_count : detail == DETAIL_BY_STATE ? most : merged;
}

/* Faint wires without labels are easier to follow across each other. */
static int most_crossings(const Search *search, Detail detail, bool has_pairs)
{
    const Diagram *diagram = search->diagram;
    int wires = count_wires(diagram, detail);
    if (detail == DETAIL_BY_STATE)
        return 2 * diagram->edge_count;
    if (detail == DETAIL_OUTLINE)
        return 2 + wires * 3 / 4;
    if (detail == DETAIL_MERGED &&
        diagram->edge_count * CELLS_A_CROSSED_LABEL > search->width * search->height)
        return 0;
    return detail == DETAIL_FULL && has_pairs ? 1 + wires / 10 : 2 + wires / 8;
}

/* Tries each trial once, then spends what is left on other orders for the best. */
static bool search_at(Search *search, Detail detail)
{
    const Diagram *diagram = search->diagram;
    int wires = count_wires(diagram, detail), trials = MIN(search->trial_count, MAX_TRIALS);
    bool has_pairs = count_wires(diagram, DETAIL_MERGED) < diagram->edge_count;
    if (trials == 0 || wires * CELLS_A_WIRE > search->width * search->height ||
        (detail == DETAIL_MERGED && !has_pairs))
        return false;
    search->wiring.most_crossings = most_crossings(search, detail, has_pairs);

    /* Wires can go round some of a placement's clashes, but not round many. */
    int clashes = G_MAXINT;
    for (int i = 0; i < trials; i++)
        clashes = MIN(clashes, search->trials[i].placement.clashes);
    if (detail != DETAIL_BY_STATE && clashes > 2 * search->wiring.most_crossings + 2)
        return false;
    search->best_score = G_MAXINT / 20;
    router_set_faint(search->wiring.router, detail == DETAIL_OUTLINE);
    int start = router_work(search->wiring.router);
    int budget = CLAMP(TOTAL_BUDGET - start, 0, WORK_BUDGET * (detail == DETAIL_OUTLINE ? 2 : 1));
    search->wiring.most_work = start + budget + (detail == DETAIL_BY_STATE ? WORK_BUDGET : 0);
    for (int round = 0; round < trials + MAX_ORDERS; round++) {
        int spent = router_work(search->wiring.router) - start;
        if (spent > budget || (search->winner && detail >= DETAIL_OUTLINE && spent > budget / 3))
            break;
        bool refining = search->winner && (round >= trials || spent > budget * 2 / 3);
        if (refining && search->best->crossings == 0 && round >= trials + 2)
            break;
        const Trial *trial = refining ? search->winner : &search->trials[round % trials];
        wiring_order(diagram, &trial->plan, refining || round >= trials ? (unsigned)round : 0,
                     search->order);
        if (!attempt(search, trial, detail) && !search->winner)
            attempt(search, trial, detail);
    }
    return search->winner != NULL;
}

static Search *search_new(const Diagram *diagram, int width, int height)
{
    Search *search = g_new0(Search, 1);
    search->diagram = diagram;
    search->width = width;
    search->height = height;
    search->wiring =
        (Wiring){diagram, .board = board_new(width, height), .router = router_new(width, height)};
    search->order = g_new(int, (size_t)diagram->edge_count + 1);
    search->scratch = layout_empty(diagram);
    search->best = layout_empty(diagram);
    return search;
}

/* Gives the most detailed layout that the trials allow, down to `least`, and frees the search. */
static GraphLayout *search_finish(Search *search, Detail least)
{
    for (Detail detail = DETAIL_FULL; detail <= least && !search_at(search, detail);)
        detail++;
    GraphLayout *layout = search->winner ? g_steal_pointer(&search->best) : NULL;
    layout_free(search->best);
    layout_free(search->scratch);
    board_free(search->wiring.board);
    router_free(search->wiring.router);
    g_free(search->order);
    g_free(search);
    return layout;
}

static GraphLayout *lay_out(const Diagram *diagram, int width, int height, Detail least)
{
    bool has_pins = false;
    for (int i = 0; i < diagram->node_count; i++)
        has_pins |= diagram->nodes[i].pinned;
    Search *search = search_new(diagram, width, height);
    gather_trials(search, true);
    bool pins_ignored = has_pins && search->trial_count == 0;
    if (pins_ignored)
        gather_trials(search, false);
    GraphLayout *layout = search_finish(search, least);
    if (layout)
        layout->pins_ignored = pins_ignored;
    return layout;
}

GraphLayout *layout_new(const Diagram *diagram, int width, int height)
{
    if (width < 1 || height < 1)
        return NULL;
    g_autoptr(GraphLayout) wide = lay_out(diagram, width, height, DETAIL_BY_STATE);
    if (!wide || wide->detail < DETAIL_OUTLINE || width <= SNUG_WIDTH)
        return g_steal_pointer(&wide);
    g_autoptr(GraphLayout) snug =
        lay_out(diagram, SNUG_WIDTH, MIN(height, SNUG_HEIGHT), DETAIL_MERGED);
    return snug && !snug->pins_ignored ? g_steal_pointer(&snug) : g_steal_pointer(&wide);
}

/* Where the router finds no roomy way to show all of a row, its wires go above and below. */
static GraphLayout *finish_row(Search *search, const Placement *placement)
{
    const Diagram *diagram = search->diagram;
    g_autoptr(GraphLayout) arched = layout_empty(diagram);
    arched->placement = *placement;
    bool fits = row_lay(diagram, search->width, search->height, arched);
    if (fits && arched->detail == DETAIL_FULL && search->trial_count > 0 &&
        boxes_are_cramped(diagram, &search->trials[0].plan))
        search->trial_count = 0;
    GraphLayout *routed = search_finish(search, fits ? DETAIL_MERGED : DETAIL_BY_STATE);
    return routed || !fits ? routed : g_steal_pointer(&arched);
}

GraphLayout *layout_in_place(const Diagram *diagram, int width, int height,
                             const Placement *placement, const GraphLayout *before)
{
    if (width < 1 || height < 1)
        return NULL;
    Placement measured = *placement;
    placement_measure(&measured, diagram);
    Search *search = search_new(diagram, width, height);
    add_trials(search, &measured);
    if (before && before->plan.width <= width && before->plan.height <= height &&
        search->trial_count > 0 &&
        boxes_serve_as_well(diagram, &before->plan, &search->trials[0].plan))
        add_trial(search, &measured, &before->plan, FAMILIAR_BONUS);
    return measured.rows == 1 ? finish_row(search, &measured)
                              : search_finish(search, DETAIL_BY_STATE);
}
