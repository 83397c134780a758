#include "chain/solve/linear/elimination.h"

/* The states eliminated between two reports of progress. */
#define PANEL 256

/* BLAS reserves a buffer of its own on first use, and cannot report a failure to. */
#define SPARE_BYTES ((size_t)192 << 20)

typedef struct {
    Elimination *elimination;
    Block *remainders; /* each front, from when it is done until its parent is */
    State *local;      /* each position's row in the present front */
    State *places;     /* the same for the border of a child */
    double operations;
} Work;

static bool out_of_memory(const Plan *plan, GError **error)
{
    g_autofree char *size =
        g_format_size((plan->factor_cells + plan->pending_cells) * sizeof(double) + SPARE_BYTES);
    return fail(error, ERROR_LIMIT,
                "Solving this chain needs at least %s of memory, which is not available.", size);
}

static void load_edges(const Work *work, const FrontShape *shape, const Block *front)
{
    const Plan *plan = work->elimination->plan;
    const Region *region = work->elimination->region;
    const Chain *chain = region->problem.chain;
    State end = shape->first + shape->pivots;
    for (State p = shape->first; p < end; p++) {
        State state = plan->state[p], row = p - shape->first;
        double leaving = region->decay;
        for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
            State next = plan->position[chain->target[e]];
            if (next == NO_STATE)
                leaving += chain->probability[e];
            else if (next >= shape->first)
                block_add(front, row, work->local[next], chain->probability[e]);
        }
        block_add(front, row, front->rows, leaving);
        for (size_t e = plan->entering_start[p]; e < plan->entering_start[p + 1]; e++)
            if (plan->entering_from[e] >= end)
                block_add(front, work->local[plan->entering_from[e]], row,
                          plan->entering_probability[e]);
    }
}

static void load_remainder(const Work *work, uint32_t child, const Block *front)
{
    const Plan *plan = work->elimination->plan;
    const FrontShape *shape = &plan->fronts[child];
    State size = shape->border_size, *places = work->places;
    Block rest = block_part(&work->remainders[child], shape->pivots, size, shape->pivots, size + 1);
    for (State k = 0; k < size; k++)
        places[k] = work->local[plan->borders[shape->border_start + k]];
    places[size] = (State)front->rows;
    for (State i = 0; i < size; i++) {
        if (front->plain && rest.plain) {
            double *to = front->plain + places[i] * front->down;
            const double *from = rest.plain + i * rest.down;
            for (size_t j = 0; j < rest.columns; j++)
                to[places[j]] += from[j];
        } else {
            Wide *to = front->wide + places[i] * front->down;
            for (size_t j = 0; j < rest.columns; j++)
                to[places[j]] = wide_add(to[places[j]], block_get(&rest, i, j));
        }
    }
}

typedef enum {
    OUTCOME_DONE,
    OUTCOME_UNSAFE,
    OUTCOME_FAILED
} Outcome;

static Outcome eliminate_panels(Work *work, const Block *front, State pivots, GError **error)
{
    const Elimination *elimination = work->elimination;
    for (State first = 0; first < pivots; first += PANEL) {
        double done = work->operations + front_operations((double)front->rows, first);
        if (!progress_update(elimination->region->problem.progress,
                             done / elimination->plan->operations, error))
            return OUTCOME_FAILED;
        if (!front_eliminate(front, first, MIN(PANEL, pivots - first)))
            return OUTCOME_UNSAFE;
    }
    work->operations += front_operations((double)front->rows, pivots);
    return OUTCOME_DONE;
}

static Outcome try_front(Work *work, uint32_t f, bool wide, GError **error)
{
    const Plan *plan = work->elimination->plan;
    const FrontShape *shape = &plan->fronts[f];
    size_t size = shape->pivots + shape->border_size;
    Factor *factor = &work->elimination->factors[f];
    factor->top = arena_block(work->elimination->arena, shape->pivots, size + 1, wide);
    factor->side = arena_block(work->elimination->arena, shape->border_size, shape->pivots, wide);
    work->elimination->any_wide |= wide;

    /* Without a border the whole front is kept, so it is worked on in place. */
    Block front = factor->top;
    block_clear(&work->remainders[f]);
    if (shape->border_size > 0)
        front = work->remainders[f] = block_try_new(size, size + 1, wide);
    if (!block_exists(&front) || !block_exists(&factor->top) || !block_exists(&factor->side)) {
        out_of_memory(plan, error);
        return OUTCOME_FAILED;
    }

    if (shape->border_size == 0)
        memset(wide ? (void *)front.wide : front.plain, 0,
               size * (size + 1) * (wide ? sizeof(Wide) : sizeof(double)));
    load_edges(work, shape, &front);
    for (uint32_t child = shape->child; child != NO_FRONT; child = plan->fronts[child].sibling)
        load_remainder(work, child, &front);
    Outcome outcome = eliminate_panels(work, &front, shape->pivots, error);
    if (outcome == OUTCOME_DONE && shape->border_size > 0) {
        Block side = block_part(&front, shape->pivots, shape->border_size, 0, shape->pivots);
        block_copy(&factor->top, &front);
        block_copy(&factor->side, &side);
    }
    return outcome;
}

static bool do_front(Work *work, uint32_t f, GError **error)
{
    const Plan *plan = work->elimination->plan;
    const FrontShape *shape = &plan->fronts[f];
    for (State k = 0; k < shape->pivots; k++)
        work->local[shape->first + k] = k;
    for (State k = 0; k < shape->border_size; k++)
        work->local[plan->borders[shape->border_start + k]] = shape->pivots + k;

    Outcome outcome = OUTCOME_DONE;
    for (uint32_t child = shape->child; child != NO_FRONT; child = plan->fronts[child].sibling)
        if (work->remainders[child].wide)
            outcome = OUTCOME_UNSAFE;
    if (outcome == OUTCOME_DONE)
        outcome = try_front(work, f, false, error);
    if (outcome == OUTCOME_UNSAFE)
        outcome = try_front(work, f, true, error);
    g_assert(outcome != OUTCOME_UNSAFE);
    for (uint32_t child = shape->child; child != NO_FRONT; child = plan->fronts[child].sibling)
        block_clear(&work->remainders[child]);
    return outcome == OUTCOME_DONE;
}

Elimination *elimination_new(const Region *region, const Plan *plan, GError **error)
{
    progress_begin(region->problem.progress, "Eliminating states");
    g_autofree Block *remainders = g_new0(Block, plan->front_count);
    g_autofree State *local = g_new(State, region->size), *places = g_new(State, plan->widest + 1);
    g_autoptr(Elimination) elimination = g_new(Elimination, 1);
    *elimination = (Elimination){region, plan, g_new(Factor, plan->front_count), NULL, false};
    elimination->arena = arena_try_new(plan->factor_cells * sizeof(double),
                                       plan->pending_cells * sizeof(double) + SPARE_BYTES);
    Work work = {elimination, remainders, local, places, 0};
    bool ok = elimination->arena || out_of_memory(plan, error);
    for (uint32_t f = 0; ok && f < plan->front_count; f++)
        ok = do_front(&work, f, error);
    for (uint32_t f = 0; !ok && f < plan->front_count; f++)
        block_clear(&remainders[f]);
    return ok ? g_steal_pointer(&elimination) : NULL;
}

void elimination_free(Elimination *elimination)
{
    if (!elimination)
        return;
    arena_free(elimination->arena);
    g_free(elimination->factors);
    g_free(elimination);
}
