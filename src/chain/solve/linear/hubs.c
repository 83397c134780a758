#include "chain/solve/linear/hubs.h"

#include "chain/solve/linear/front.h"
#include "chain/solve/linear/iteration.h"
#include "chain/solve/linear/krylov.h"

/* A state is slow if the chain needs more than SLOW_MOVES from it to reach a hub or leave. Counting
 * fades out at around HORIZON moves, which keeps the count itself easy to find. */
#define SLOW_MOVES 1e8
#define HORIZON 1e9

/* Slow states joined by a move at least this likely are taken to be in one part. */
#define STRONG_MOVE 1e-6

struct Hubs {
    const Region *region;
    State count;
    State states[MAX_HUBS];
    Block front; /* the chain among the hubs, eliminated */

    Region *between; /* the region without them */
    Equations *equations[2];
};

static const Equations *equations_between(Hubs *hubs, Direction direction)
{
    if (!hubs->equations[direction])
        hubs->equations[direction] = equations_new(hubs->between, direction);
    return hubs->equations[direction];
}

static void forget_between(Hubs *hubs)
{
    g_clear_pointer(&hubs->equations[FORWARD], equations_free);
    g_clear_pointer(&hubs->equations[BACKWARD], equations_free);
    g_clear_pointer(&hubs->between, region_free);
}

/* Roughly, the moves up to the horizon: made from each state, or made to it from the `sources`. */
static double *count_moves(Hubs *hubs, Direction direction, const double *sources, GError **error)
{
    State size = hubs->between->size;
    g_autofree State *members = g_new(State, size + 1);
    for (State i = 0; i < size; i++)
        members[i] = i;
    g_autoptr(Krylov) krylov =
        krylov_new(equations_between(hubs, direction), members, size, NULL, 1 / HORIZON);
    g_autofree double *moves = g_new(double, size + 1);
    if (!krylov_solve(krylov, sources, moves, 0.01, hubs->region->problem.progress, error))
        return NULL;
    return g_steal_pointer(&moves);
}

static State leader_of(State *leader, State i)
{
    while (leader[i] != i)
        i = leader[i] = leader[leader[i]];
    return i;
}

/* Makes a hub of the most visited state in each part of the slow ones. */
static bool add_hubs(Hubs *hubs, const double *slow, const double *visits, GError **error)
{
    const Equations *steps = equations_between(hubs, BACKWARD);
    g_autofree State *leader = g_new(State, steps->size);
    for (State i = 0; i < steps->size; i++)
        leader[i] = i;
    for (State i = 0; i < steps->size; i++)
        for (size_t e = steps->start[i]; slow[i] > 0 && e < steps->start[i + 1]; e++)
            if (slow[steps->column[e]] > 0 &&
                steps->weight[e] >= STRONG_MOVE * steps->diagonal[i]) {
                State a = leader_of(leader, i), b = leader_of(leader, steps->column[e]);
                leader[visits[a] < visits[b] ? a : b] = visits[a] < visits[b] ? b : a;
            }
    for (State i = 0; i < steps->size; i++)
        if (slow[i] > 0 && leader[i] == i) {
            if (hubs->count == MAX_HUBS)
                return fail(error, ERROR_UNSOLVED, "The chain has too many weakly joined parts.");
            hubs->states[hubs->count++] = hubs->between->states[i];
        }
    return true;
}

static bool find_hubs(Hubs *hubs, GError **error)
{
    const Region *region = hubs->region;
    g_autofree bool *inside = g_memdup2(region->inside, region->problem.chain->size * sizeof(bool));
    g_autofree double *slow = g_new(double, region->size);
    progress_begin(region->problem.progress, "Looking for weakly joined parts");
    while (true) {
        forget_between(hubs);
        for (State h = 0; h < hubs->count; h++)
            inside[hubs->states[h]] = false;
        hubs->between = region_new(&region->problem, inside, region->decay);
        for (State i = 0; i < hubs->between->size; i++)
            slow[i] = 1;
        g_autofree double *moves = count_moves(hubs, BACKWARD, slow, error);
        if (!moves)
            return false;
        bool any = false;
        for (State i = 0; i < hubs->between->size; i++) {
            slow[i] = moves[i] > SLOW_MOVES;
            any |= moves[i] > SLOW_MOVES;
        }
        if (!any)
            return true;
        g_autofree double *visits = count_moves(hubs, FORWARD, slow, error);
        if (!visits || !add_hubs(hubs, slow, visits, error))
            return false;
    }
}

static bool solve_between(Hubs *hubs, Direction direction, Vector *x, GError **error)
{
    return iteration_solve(hubs->between, equations_between(hubs, direction), x, error);
}

/* One step of x, at the states that are hubs or outside the region. */
static Vector *arrivals(const Hubs *hubs, Direction direction, const Vector *x)
{
    g_autofree bool *receives = g_new(bool, x->count);
    for (State state = 0; state < x->count; state++)
        receives[state] = !hubs->between->inside[state];
    Vector *arrived = vector_new(x->count, false);
    vector_add_step(arrived, receives, x, direction, &hubs->region->problem);
    return arrived;
}

/* Fills in where the chain is next seen after hub h: at each hub, or outside. */
static bool follow_hub(Hubs *hubs, State h, GError **error)
{
    const Region *region = hubs->region;
    g_autoptr(Vector) source = vector_for_states(&region->problem);
    vector_set_integer(source, hubs->states[h], 1);
    g_autoptr(Vector) visits = vector_copy(source);
    vector_add_step(visits, hubs->between->inside, source, FORWARD, &region->problem);
    if (!solve_between(hubs, FORWARD, visits, error))
        return false;
    g_autoptr(Vector) arrived = arrivals(hubs, FORWARD, visits);
    Wide leaving = WIDE_ZERO;
    for (State state = 0; state < visits->count; state++)
        leaving =
            wide_add(leaving, region->inside[state] ? wide_times(visits->wide[state], region->decay)
                                                    : arrived->wide[state]);
    for (State k = 0; k < hubs->count; k++)
        block_set(&hubs->front, h, k, arrived->wide[hubs->states[k]]);
    block_set(&hubs->front, h, hubs->count, leaving);
    return true;
}

Hubs *hubs_new(const Region *region, GError **error)
{
    g_autoptr(Hubs) hubs = g_new0(Hubs, 1);
    hubs->region = region;
    if (!find_hubs(hubs, error))
        return NULL;
    size_t count = hubs->count;
    hubs->front =
        (Block){NULL, g_new0(Wide, count * count + count + 1), count, count + 1, count + 1, 1};
    for (State h = 0; h < count; h++)
        if (!follow_hub(hubs, h, error))
            return NULL;
    front_eliminate(&hubs->front, 0, count);
    return g_steal_pointer(&hubs);
}

void hubs_free(Hubs *hubs)
{
    if (!hubs)
        return;
    forget_between(hubs);
    block_clear(&hubs->front);
    g_free(hubs);
}

/* The solution at the hubs, and 0 elsewhere. */
static Vector *solve_at_hubs(Hubs *hubs, Direction direction, const Vector *b, GError **error)
{
    g_autoptr(Vector) x = vector_new(b->count, false);
    for (State i = 0; i < hubs->between->size; i++)
        vector_add(x, hubs->between->states[i], b, hubs->between->states[i]);
    if (!solve_between(hubs, direction, x, error))
        return NULL;
    g_autoptr(Vector) arrived = arrivals(hubs, direction, x);

    Wide entries[MAX_HUBS];
    for (State h = 0; h < hubs->count; h++)
        entries[h] = wide_add(b->wide[hubs->states[h]], arrived->wide[hubs->states[h]]);
    Block column = {NULL, entries, hubs->count, 1, 1, 1};
    Factor factor = {hubs->front, block_part(&hubs->front, 0, 0, 0, hubs->count)};
    factor_reduce(&factor, direction, &column);
    factor_substitute(&factor, direction, &column);

    Vector *at_hubs = vector_new(b->count, false);
    for (State h = 0; h < hubs->count; h++)
        at_hubs->wide[hubs->states[h]] = entries[h];
    return at_hubs;
}

bool hubs_solve(Hubs *hubs, Direction direction, Vector *x, GError **error)
{
    if (hubs->count == 0)
        return solve_between(hubs, direction, x, error);
    g_autoptr(Vector) at_hubs = solve_at_hubs(hubs, direction, x, error);
    if (!at_hubs)
        return false;
    g_autoptr(Vector) solution = vector_copy(x);
    vector_add_step(solution, hubs->between->inside, at_hubs, direction, &hubs->region->problem);
    if (!solve_between(hubs, direction, solution, error))
        return false;
    for (State h = 0; h < hubs->count; h++)
        solution->wide[hubs->states[h]] = at_hubs->wide[hubs->states[h]];
    memcpy(x->wide, solution->wide, x->count * sizeof(Wide));
    return true;
}
