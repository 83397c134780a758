#include "chain/solve/linear/hubs.h"

#include "chain/solve/linear/front.h"
#include "chain/solve/linear/iteration.h"
#include "chain/solve/linear/traps.h"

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

static void set_between(Hubs *hubs, const bool *inside)
{
    forget_between(hubs);
    hubs->between = region_new(&hubs->region->problem, inside, hubs->region->decay);
    region_follow_paths(hubs->between); /* one sweep then carries mass down a whole path */
}

static bool add_hubs(Hubs *hubs, GArray *states, GError **error)
{
    if (hubs->count + states->len > MAX_HUBS)
        return fail(error, ERROR_UNSOLVED, "The chain has too many weakly joined parts.");
    if (states->len == 0)
        return true;
    const Region *region = hubs->region;
    g_autofree bool *inside =
        g_memdup2(hubs->between->inside, region->problem.chain->size * sizeof(bool));
    for (guint k = 0; k < states->len; k++) {
        hubs->states[hubs->count++] = g_array_index(states, State, k);
        inside[g_array_index(states, State, k)] = false;
    }
    g_array_set_size(states, 0);
    set_between(hubs, inside);
    return true;
}

static bool find_hubs(Hubs *hubs, GError **error)
{
    const Region *region = hubs->region;
    progress_begin(region->problem.progress, "Looking for weakly joined parts");
    set_between(hubs, region->inside);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(State));
    traps_find_walled(hubs->between, equations_between(hubs, BACKWARD), found);
    do {
        if (!add_hubs(hubs, found, error) ||
            !traps_find_slow(hubs->between, equations_between(hubs, BACKWARD), found, error))
            return false;
    } while (found->len > 0);
    return true;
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
