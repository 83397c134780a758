#include "chain/solve/linear/traps.h"

#include "chain/classes.h"
#include "chain/solve/linear/krylov.h"

/* A move is unlikely below these shares of the likeliest from its state. The first that gives few
 * traps is taken: one too many costs only time. */
static const double unlikely_shares[] = {1e-2, 1e-4, 1e-6, 1e-8};
#define FEW_TRAPS 32

/* Steps of the chain that show which states of a trap are much visited. */
#define SETTLING_STEPS 8

/* Counting moves fades out at around HORIZON, which keeps the count itself easy to find. */
#define SLOW_MOVES 1e8
#define HORIZON 1e9

/* The classes of the graph of likely moves, in which one more state stands for the outside. */
static Classes *likely_classes(const Region *region, double share)
{
    const Chain *chain = region->problem.chain;
    g_autofree size_t *start = g_new0(size_t, region->size + 2);
    g_autofree State *target = g_new(State, region->edges + 1);
    size_t count = 0;
    for (State i = 0; i < region->size; i++) {
        State state = region->states[i];
        size_t first = chain->row_start[state], end = chain->row_start[state + 1];
        double likeliest = 0;
        for (size_t e = first; e < end; e++)
            if (chain->target[e] != state)
                likeliest = MAX(likeliest, chain->probability[e]);
        for (size_t e = first; e < end; e++)
            if (chain->probability[e] >= share * likeliest)
                target[count++] = MIN(region->index[chain->target[e]], region->size);
        start[i + 1] = start[i + 2] = count;
    }
    return classes_find(&(Chain){.size = region->size + 1, .row_start = start, .target = target});
}

static double *estimate_visits(const Equations *steps)
{
    double *visits = g_new(double, steps->size);
    for (State i = 0; i < steps->size; i++)
        visits[i] = 1;
    for (int step = 0; step < SETTLING_STEPS; step++)
        for (State i = 0; i < steps->size; i++) {
            visits[i] /= 2;
            for (size_t e = steps->start[i]; e < steps->start[i + 1]; e++)
                visits[steps->column[e]] += visits[i] * (steps->weight[e] / steps->diagonal[i]);
        }
    return visits;
}

/* Appends the states through which traps are entered, if they are few. With those as hubs too, the
 * chain is never followed from one trap through the next. */
static void add_doors(const Region *region, const Equations *steps, const Classes *classes,
                      GArray *states)
{
    guint traps = states->len;
    g_autofree bool *listed = g_new0(bool, steps->size);
    for (guint k = 0; k < traps; k++)
        listed[region->index[g_array_index(states, State, k)]] = true;
    for (State i = 0; i < steps->size && states->len <= 2 * FEW_TRAPS; i++)
        for (size_t e = steps->start[i]; e < steps->start[i + 1]; e++) {
            State j = steps->column[e];
            if (classes->class_of[j] != classes->class_of[i] &&
                class_of_state(classes, j)->closed && !listed[j]) {
                listed[j] = true;
                g_array_append_val(states, region->states[j]);
            }
        }
    if (states->len > 2 * FEW_TRAPS)
        g_array_set_size(states, traps);
}

void traps_find_walled(const Region *region, const Equations *steps, GArray *states)
{
    if (region->decay >= 1 / SLOW_MOVES)
        return;
    g_autoptr(Classes) classes = NULL;
    for (size_t k = 0; k < G_N_ELEMENTS(unlikely_shares); k++) {
        classes_free(classes);
        classes = likely_classes(region, unlikely_shares[k]);
        if (classes->closed_count - 1 <= FEW_TRAPS)
            break;
    }
    State count = classes->closed_count - 1; /* the last is the outside */
    g_autofree double *visits = count ? estimate_visits(steps) : NULL;
    for (State c = 0; c < count; c++) {
        const StateClass *trap = closed_class(classes, c);
        State best = trap->states[0];
        for (State k = 1; k < trap->size; k++)
            if (visits[trap->states[k]] > visits[best])
                best = trap->states[k];
        g_array_append_val(states, region->states[best]);
    }
    if (count > 1)
        add_doors(region, steps, classes, states);
}

/* Roughly, the moves up to the horizon: made from each state (BACKWARD), or made to it after a
 * start in the `sources`. */
static double *count_moves(const Equations *equations, const double *sources, Progress *progress,
                           GError **error)
{
    g_autofree State *members = g_new(State, equations->size + 1);
    for (State i = 0; i < equations->size; i++)
        members[i] = i;
    g_autoptr(Krylov) krylov = krylov_new(equations, members, equations->size, NULL, 1 / HORIZON);
    g_autofree double *moves = g_new(double, equations->size + 1);
    return krylov_solve(krylov, sources, moves, 0.02, progress, error) ? g_steal_pointer(&moves)
                                                                       : NULL;
}

bool traps_find_slow(const Region *region, const Equations *steps, GArray *states, GError **error)
{
    g_autofree double *slow = g_new(double, region->size + 1);
    for (State i = 0; i < region->size; i++)
        slow[i] = 1;
    g_autofree double *moves = count_moves(steps, slow, region->problem.progress, error);
    if (!moves || largest_entry(moves, region->size) <= SLOW_MOVES)
        return moves;
    for (State i = 0; i < region->size; i++)
        slow[i] = moves[i] > SLOW_MOVES;

    g_autoptr(Equations) arrivals = equations_new(region, FORWARD);
    g_autofree double *visits = count_moves(arrivals, slow, region->problem.progress, error);
    if (!visits)
        return false;
    State best = 0;
    for (State i = 1; i < region->size; i++)
        if (slow[i] * visits[i] > slow[best] * visits[best])
            best = i;
    g_array_append_val(states, region->states[best]);
    return true;
}
