#include "layout/layout.h"

#include "layout/wiring.h"

#include <string.h>

/* The router's steps for each level of detail, and for all: about 3 and 8 ms. */
#define WORK_BUDGET 56000
#define TOTAL_BUDGET 150000

/* The cells that a wire needs around it; with fewer there is no point in trying. */
#define CELLS_A_WIRE 24

enum {
    LOPSIDED_COST = 35,
    CLASH_COST = 30,
    FAR_START_COST = 8,
    FAMILIAR_BONUS = 30
};

#define MAX_TRIALS 8
#define MAX_ORDERS 12

/* One way to put the boxes. */
typedef struct {
    Placement placement;
    BoxPlan plan;
    int handicap;
    bool familiar; /* it is what the user already sees */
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

static GraphLayout *layout_empty(void)
{
    GraphLayout *layout = g_new0(GraphLayout, 1);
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
    return trial->familiar ? -1 : 2 * trial->placement.cost + trial->handicap;
}

/* What is wrong with a placement, apart from its wires. */
static int ugliness(const Diagram *diagram, const Placement *placement)
{
    int cost = 4 * placement->rows + CLASH_COST * placement->clashes;
    if (placement->lopsided)
        cost += LOPSIDED_COST * diagram->edge_count / diagram->node_count;
    return cost + FAR_START_COST * (placement->cells[0].x + placement->cells[0].y);
}

/* Adds it with and without outer lanes, keeping the most promising trials first. */
static void add_trials(Search *search, const Placement *placement, bool familiar)
{
    for (int lanes = 0; lanes <= (placement->clashes > 0); lanes++) {
        Trial trial = {.placement = *placement, .familiar = familiar};
        if (!boxes_plan(search->diagram, placement, search->width, search->height, lanes,
                        &trial.plan))
            continue;
        trial.handicap = trial.plan.cost + ugliness(search->diagram, placement);
        int at = search->trial_count++;
        for (; at > 0 && promise(&search->trials[at - 1]) > promise(&trial); at--)
            search->trials[at] = search->trials[at - 1];
        search->trials[at] = trial;
    }
}

static void gather_trials(Search *search, bool honour_pins, const Placement *previous)
{
    const Diagram *diagram = search->diagram;
    Spot capacity = boxes_capacity(diagram, search->width, search->height);
    Placement candidates[PLACEMENT_MAX_CANDIDATES];
    int count = placement_propose(diagram, capacity.x, capacity.y, honour_pins, candidates);
    search->trial_count = 0;
    for (int i = 0; i < count; i++)
        add_trials(search, &candidates[i], false);
    if (previous) {
        Placement kept = *previous;
        placement_measure(&kept, diagram);
        add_trials(search, &kept, true);
    }
}

/* Wires the trial in the present order, and keeps the result if it is the best so far. */
static bool attempt(Search *search, const Trial *trial, Detail detail)
{
    int tenths = trial->familiar ? 7 : 10;
    int handicap = trial->handicap - (trial->familiar ? FAMILIAR_BONUS : 0);
    GraphLayout *layout = search->scratch;
    layout->detail = detail;
    layout->placement = trial->placement;
    layout->plan = trial->plan;
    search->wiring.most_cost = search->best_score * 10 / tenths - handicap + 40;
    if (!wiring_lay(&search->wiring, search->order, layout))
        return false;
    int score = (layout->cost + handicap) * tenths / 10;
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
static int most_crossings(const Diagram *diagram, Detail detail, bool has_pairs)
{
    int wires = count_wires(diagram, detail);
    if (detail == DETAIL_BY_STATE)
        return 2 * diagram->edge_count;
    if (detail == DETAIL_OUTLINE)
        return 2 + wires * 3 / 4;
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
    search->wiring.most_crossings = most_crossings(diagram, detail, has_pairs);

    /* Wires can go round some of a placement's clashes, but not round many. */
    int clashes = G_MAXINT;
    for (int i = 0; i < trials; i++)
        clashes = MIN(clashes, search->trials[i].placement.clashes);
    if (detail != DETAIL_BY_STATE && clashes > 2 * search->wiring.most_crossings + 2)
        return false;
    search->best_score = G_MAXINT / 20;
    router_set_faint(search->wiring.router, detail == DETAIL_OUTLINE);
    int start = router_work(search->wiring.router);
    int budget = CLAMP(TOTAL_BUDGET - start, 0, WORK_BUDGET);
    search->wiring.most_work = start + budget + (detail == DETAIL_BY_STATE ? WORK_BUDGET / 2 : 0);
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

static bool search_details(Search *search, bool honour_pins, const Placement *previous)
{
    gather_trials(search, honour_pins, previous);
    return search_at(search, DETAIL_FULL) || search_at(search, DETAIL_MERGED) ||
           search_at(search, DETAIL_OUTLINE) || search_at(search, DETAIL_BY_STATE);
}

GraphLayout *layout_new(const Diagram *diagram, int width, int height, const Placement *previous)
{
    if (width < 1 || height < 1)
        return NULL;
    g_autoptr(Board) board = board_new(width, height);
    g_autoptr(Router) router = router_new(width, height);
    g_autofree int *order = g_new(int, (size_t)diagram->edge_count + 1);
    Search search = {.diagram = diagram,
                     .width = width,
                     .height = height,
                     .wiring = {.diagram = diagram, .board = board, .router = router},
                     .order = order,
                     .scratch = layout_empty(),
                     .best = layout_empty()};
    bool has_pins = false;
    for (int i = 0; i < diagram->node_count; i++)
        has_pins |= diagram->nodes[i].pinned;
    if (!search_details(&search, true, has_pins ? NULL : previous) && has_pins &&
        search.trial_count == 0 && search_details(&search, false, NULL))
        search.best->pins_ignored = true;
    layout_free(search.scratch);
    if (!search.winner)
        g_clear_pointer(&search.best, layout_free);
    return search.best;
}
