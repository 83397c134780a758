#include "chain/solve/linear/plan.h"

#include <suitesparse/amd.h>

/* A region this small, or with this share of all possible edges, is one front. */
#define MAX_UNORDERED_STATES 32
#define MIN_DENSE_SHARE 0.125

/* A front takes in one more state if that pads it with no more zeros than these allow. */
#define FREE_ZEROS 24
#define FREE_ZERO_SHARE 0.08

/* A search that meets itself this often in one level has found no narrow cut. */
#define MIN_WELL_MIXED_LEVEL 4000

static bool is_dense(const Region *region)
{
    return region->size <= MAX_UNORDERED_STATES ||
           (double)region->edges >= MIN_DENSE_SHARE * region->size * region->size;
}

bool region_looks_well_mixed(const Region *region)
{
    const Chain *chain = region->problem.chain;
    if (is_dense(region) || region->size < 2 * MIN_WELL_MIXED_LEVEL)
        return false;
    size_t hub_degree = (size_t)(10 * sqrt(region->size)); /* ordering sets such states aside */
    g_autofree State *level = g_new0(State, chain->size), *queue = g_new(State, region->size);
    State head = 0, tail = 0, depth = 0;
    for (State root = 0; root < region->size; root++) {
        if (level[region->states[root]])
            continue;
        queue[tail++] = region->states[root];
        level[region->states[root]] = depth + 1;
        while (head < tail) {
            State level_end = tail, meetings = 0;
            for (depth++; head < level_end; head++) {
                size_t e = chain->row_start[queue[head]], end = chain->row_start[queue[head] + 1];
                for (end = end - e > hub_degree ? e : end; e < end; e++) {
                    State next = chain->target[e];
                    meetings += level[next] > depth;
                    if (!level[next] && region->inside[next]) {
                        level[next] = depth + 1;
                        queue[tail++] = next;
                    }
                }
            }
            if (MIN(meetings, tail - level_end) >= MIN_WELL_MIXED_LEVEL)
                return true;
        }
    }
    return false;
}

static bool order_by_minimum_degree(Plan *plan, const Region *region, size_t max_cells)
{
    const Chain *chain = region->problem.chain;
    if (region->edges > INT_MAX / 4)
        return false;
    g_autofree int *start = g_new(int, region->size + 1), *order = g_new(int, region->size);
    g_autofree int *neighbour = g_new(int, region->edges + 1);
    int count = start[0] = 0;
    for (State i = 0; i < region->size; i++) {
        State state = region->states[i];
        for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++)
            if (region->inside[chain->target[e]])
                neighbour[count++] = (int)region->index[chain->target[e]];
        start[i + 1] = count;
    }
    double info[AMD_INFO];
    if (amd_order((int)region->size, start, neighbour, order, NULL, info) < AMD_OK ||
        info[AMD_LNZ] - info[AMD_NDENSE] * region->size > (double)max_cells / 2)
        return false;
    for (State p = 0; p < region->size; p++) {
        plan->state[p] = region->states[order[p]];
        plan->position[plan->state[p]] = p;
    }
    return true;
}

static void list_entering_edges(Plan *plan, const Region *region)
{
    const Chain *chain = region->problem.chain;
    size_t *start = plan->entering_start;
    for (State p = 0; p < region->size; p++)
        for (size_t e = chain->row_start[plan->state[p]]; e < chain->row_start[plan->state[p] + 1];
             e++)
            if (plan->position[chain->target[e]] < p)
                start[plan->position[chain->target[e]]]++;
    for (State p = 0; p < region->size; p++)
        start[p + 1] += start[p];
    plan->entering_from = g_new(State, start[region->size] + 1);
    plan->entering_probability = g_new(double, start[region->size] + 1);
    for (State p = 0; p < region->size; p++)
        for (size_t e = chain->row_start[plan->state[p]]; e < chain->row_start[plan->state[p] + 1];
             e++)
            if (plan->position[chain->target[e]] < p) {
                size_t at = --start[plan->position[chain->target[e]]];
                plan->entering_from[at] = p;
                plan->entering_probability[at] = chain->probability[e];
            }
}

/* Fronts are grown in one sweep over the positions. */
typedef struct {
    Plan *plan;
    const Chain *chain;
    GArray *fronts, *borders;
    uint32_t *waiting; /* at each position, the list of fronts whose border begins there */

    FrontShape open;
    size_t zeros;   /* with which the open front is padded */
    State *members; /* the positions in it, in no order */
    State member_count;
    bool *is_member;
} Sweep;

static void include(Sweep *sweep, State position)
{
    if (!sweep->is_member[position]) {
        sweep->is_member[position] = true;
        sweep->members[sweep->member_count++] = position;
    }
}

static void include_neighbours(Sweep *sweep, State p)
{
    const Plan *plan = sweep->plan;
    const Chain *chain = sweep->chain;
    include(sweep, p);
    for (uint32_t f = sweep->waiting[p]; f != NO_FRONT;) {
        const FrontShape *child = &g_array_index(sweep->fronts, FrontShape, f);
        for (State k = 0; k < child->border_size; k++)
            include(sweep, g_array_index(sweep->borders, State, child->border_start + k));
        f = child->sibling;
    }
    for (size_t e = plan->entering_start[p]; e < plan->entering_start[p + 1]; e++)
        include(sweep, plan->entering_from[e]);
    for (size_t e = chain->row_start[plan->state[p]]; e < chain->row_start[plan->state[p] + 1];
         e++) {
        State next = plan->position[chain->target[e]];
        if (next != NO_STATE && next > p)
            include(sweep, next);
    }
}

/* Ends the open front with its first `size` members. If `joined`, the next front carries on with
 * the members that remain. */
static void close_front(Sweep *sweep, State size, bool joined)
{
    FrontShape front = sweep->open;
    State end = front.first + front.pivots, kept = 0, parent = NO_STATE;
    for (State k = 0; k < sweep->member_count; k++) {
        State member = sweep->members[k];
        sweep->is_member[member] = joined && member >= end;
        if (member >= end) {
            sweep->members[kept++] = member;
            parent = MIN(parent, member);
        }
    }
    front.border_start = sweep->borders->len;
    front.border_size = size - front.pivots;
    g_array_append_vals(sweep->borders, sweep->members, front.border_size);
    if (parent != NO_STATE) {
        front.sibling = sweep->waiting[parent];
        sweep->waiting[parent] = sweep->fronts->len;
    }
    g_array_append_val(sweep->fronts, front);
    sweep->member_count = joined ? kept : 0;
    sweep->zeros = 0;
    sweep->open = (FrontShape){.first = end, .child = NO_FRONT, .sibling = NO_FRONT};
}

static void add_pivot(Sweep *sweep, State p)
{
    if (sweep->open.pivots > 0 && !sweep->is_member[p])
        close_front(sweep, sweep->member_count, false);
    State size = sweep->member_count;
    include_neighbours(sweep, p);
    sweep->zeros += (size_t)sweep->open.pivots * (sweep->member_count - size);
    if ((double)sweep->zeros > FREE_ZEROS + FREE_ZERO_SHARE * sweep->open.pivots * size)
        close_front(sweep, size, true);

    sweep->open.pivots++;
    for (uint32_t f = sweep->waiting[p]; f != NO_FRONT;) {
        FrontShape *child = &g_array_index(sweep->fronts, FrontShape, f);
        uint32_t next = child->sibling;
        child->sibling = sweep->open.child;
        sweep->open.child = f;
        f = next;
    }
}

static bool find_fronts(Plan *plan, const Region *region, size_t max_cells)
{
    g_autofree uint32_t *waiting = g_new(uint32_t, region->size);
    g_autofree State *members = g_new(State, region->size);
    g_autofree bool *is_member = g_new0(bool, region->size);
    memset(waiting, 0xff, region->size * sizeof *waiting);
    Sweep sweep = {.plan = plan,
                   .chain = region->problem.chain,
                   .fronts = g_array_new(FALSE, FALSE, sizeof(FrontShape)),
                   .borders = g_array_sized_new(FALSE, FALSE, sizeof(State), region->size),
                   .waiting = waiting,
                   .open = {.child = NO_FRONT, .sibling = NO_FRONT},
                   .members = members,
                   .is_member = is_member};
    State p = 0;
    for (; p < region->size && sweep.borders->len < max_cells / 8; p++)
        add_pivot(&sweep, p);
    close_front(&sweep, sweep.member_count, false);
    plan->front_count = sweep.fronts->len;
    plan->fronts = (void *)g_array_free(sweep.fronts, FALSE);
    plan->borders = (void *)g_array_free(sweep.borders, FALSE);
    return p == region->size;
}

double front_operations(double states, double pivots)
{
    double rest = states - pivots;
    return 2 * (states * states * states - rest * rest * rest) / 3;
}

/* Those of a front without a border are all kept. */
static size_t working_cells(const FrontShape *front)
{
    size_t size = (size_t)front->pivots + front->border_size;
    return front->border_size ? size * (size + 1) : 0;
}

static void measure(Plan *plan)
{
    size_t pending = 0;
    for (uint32_t f = 0; f < plan->front_count; f++) {
        const FrontShape *front = &plan->fronts[f];
        State size = front->pivots + front->border_size;
        plan->widest = MAX(plan->widest, size);
        plan->factor_cells += (size_t)front->pivots * (size + 1 + front->border_size);
        plan->operations += front_operations(size, front->pivots);
        pending += working_cells(front);
        plan->pending_cells = MAX(plan->pending_cells, pending);
        for (uint32_t child = front->child; child != NO_FRONT; child = plan->fronts[child].sibling)
            pending -= working_cells(&plan->fronts[child]);
    }
}

Plan *plan_new(const Region *region, size_t max_cells)
{
    g_autoptr(Plan) plan = g_new0(Plan, 1);
    plan->state = g_memdup2(region->states, region->size * sizeof(State));
    plan->position = g_memdup2(region->index, region->problem.chain->size * sizeof(State));
    plan->entering_start = g_new0(size_t, region->size + 1);
    if (is_dense(region)) {
        plan->front_count = 1;
        plan->fronts = g_new(FrontShape, 1);
        *plan->fronts = (FrontShape){0, region->size, 0, 0, NO_FRONT, NO_FRONT};
    } else {
        progress_begin(region->problem.progress, "Ordering the states");
        if (!order_by_minimum_degree(plan, region, max_cells))
            return NULL;
        list_entering_edges(plan, region);
        if (!find_fronts(plan, region, max_cells))
            return NULL;
    }
    measure(plan);
    if (plan->factor_cells + plan->pending_cells > max_cells)
        return NULL;
    return g_steal_pointer(&plan);
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_free(plan->state);
    g_free(plan->position);
    g_free(plan->fronts);
    g_free(plan->borders);
    g_free(plan->entering_start);
    g_free(plan->entering_from);
    g_free(plan->entering_probability);
    g_free(plan);
}
