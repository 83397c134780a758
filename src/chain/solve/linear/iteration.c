#include "chain/solve/linear/iteration.h"

#include "chain/solve/linear/krylov.h"

/* A first solution is good to about this share of its largest entry, so entries down to
 * TRUSTED_SHARE of that one have some right digits. */
#define ESTIMATE_REDUCTION 1e-10
#define TRUSTED_SHARE 1e-5

/* Estimating gives up after going over the region this many times. */
#define MAX_ESTIMATE_PASSES 200

#define MAX_REFINEMENTS 6

typedef struct {
    const Equations *equations;
    Progress *progress;
    const Wide *b;
    Wide *x;
    State *members; /* the unknowns being worked on */
    State count;
    double *r, *z; /* for each member */
} Iteration;

/* What b and the entries found so far bring to unknown i, in its natural unit. */
static Wide inflow(const Iteration *it, State i)
{
    const Equations *equations = it->equations;
    Wide sum = it->b[i];
    for (size_t e = equations->start[i]; e < equations->start[i + 1]; e++)
        sum = wide_add(sum, wide_times(it->x[equations->column[e]], equations->weight[e]));
    return wide_divide(sum,
                       wide_times(equations_natural_unit(equations, i), equations->diagonal[i]));
}

/* Sets r to the members' inflows, as shares of the largest, which it returns. */
static Wide pose_level(const Iteration *it)
{
    g_autofree Wide *inflows = g_new(Wide, it->count + 1);
    Wide largest = WIDE_ZERO;
    for (State k = 0; k < it->count; k++) {
        inflows[k] = inflow(it, it->members[k]);
        if (wide_less(largest, inflows[k]))
            largest = inflows[k];
    }
    for (State k = 0; k < it->count && !wide_is_zero(largest); k++)
        it->r[k] = wide_ratio(inflows[k], largest);
    return largest;
}

/* Finds the size of every entry. A solution in doubles gets only the large ones, so those are set
 * aside and the rest solved for again, until nothing flows into what is left: that is exactly 0. */
static bool estimate(Iteration *it, GError **error)
{
    double work = 0, most = (double)MAX_ESTIMATE_PASSES * it->equations->size;
    for (Wide level = pose_level(it); !wide_is_zero(level); level = pose_level(it)) {
        g_autoptr(Krylov) krylov = krylov_new(it->equations, it->members, it->count, NULL, 0);
        if (!krylov_solve(krylov, it->r, it->z, ESTIMATE_REDUCTION, it->progress, error))
            return false;
        double trusted = TRUSTED_SHARE * largest_entry(it->z, it->count);
        State left = 0;
        for (State k = 0; k < it->count; k++) {
            State i = it->members[k];
            if (it->z[k] > trusted)
                it->x[i] = wide_multiply(wide_times(level, it->z[k]),
                                         equations_natural_unit(it->equations, i));
            else
                it->members[left++] = i;
        }
        work += it->count;
        if (left == it->count || work > most)
            return fail(error, ERROR_UNSOLVED, "The solution spans too many decades to iterate.");
        it->count = left;
    }
    return true;
}

/* Corrects x once, and bounds the relative error that is left in any entry.
 *
 * In units of x the equations are z - S·z = r with S >= 0. If some y > 0 has y - S·y >= 1/2 in
 * every entry, then (I - S)^-1 is >= 0 and its row sums are at most 2·y. So the largest residual
 * times 2·max(y) bounds every error, however weakly the parts of the chain are joined. */
static bool refine(const Iteration *it, double *bound, GError **error)
{
    g_autoptr(Krylov) krylov = krylov_new(it->equations, it->members, it->count, it->x, 0);
    for (State k = 0; k < it->count; k++)
        it->r[k] = 1;
    if (!krylov_solve(krylov, it->r, it->z, 0.05, it->progress, error))
        return false;
    bool proved = krylov_residual(krylov, it->r, it->z) <= 0.5;
    for (State k = 0; k < it->count; k++)
        proved &= it->z[k] > 0;
    double gain = 2 * largest_entry(it->z, it->count);

    for (State k = 0; k < it->count; k++)
        it->r[k] = equations_misfit(it->equations, it->members[k], it->b, it->x);
    double wanted = ITERATION_ERROR / (10 * gain * largest_entry(it->r, it->count));
    if (!krylov_solve(krylov, it->r, it->z, CLAMP(wanted, 1e-13, 1), it->progress, error))
        return false;
    double change = largest_entry(it->z, it->count);
    if (!isfinite(change))
        return fail(error, ERROR_UNSOLVED, "The iteration does not converge.");
    *bound = INFINITY;
    if (proved && change < 0.5)
        *bound = gain * krylov_residual(krylov, it->r, it->z) / (1 - change);
    for (State k = 0; k < it->count; k++) {
        Wide *entry = &it->x[it->members[k]];
        *entry = wide_add(*entry, wide_times(*entry, MAX(it->z[k], -0.99)));
    }
    return true;
}

/* Each part alone converges sooner than all together, and one without a source costs nothing. */
static bool solve_part(Iteration *it, const State *part, State size, GError **error)
{
    bool fed = false;
    for (State k = 0; k < size && !fed; k++)
        fed = !wide_is_zero(it->b[part[k]]);
    if (!fed)
        return true;
    memcpy(it->members, part, size * sizeof(State));
    it->count = size;
    progress_begin(it->progress, "Iterating");
    if (!estimate(it, error))
        return false;

    progress_begin(it->progress, "Proving the digits");
    it->count = 0;
    for (State k = 0; k < size; k++)
        if (!wide_is_zero(it->x[part[k]]))
            it->members[it->count++] = part[k];
    double bound = INFINITY;
    for (int round = 0; !(bound <= ITERATION_ERROR); round++) {
        if (round == MAX_REFINEMENTS)
            return fail(error, ERROR_UNSOLVED, "The iteration cannot prove its result.");
        if (!refine(it, &bound, error))
            return false;
    }
    return true;
}

bool iteration_solve(const Region *region, const Equations *equations, Vector *x, GError **error)
{
    State size = region->size;
    g_autofree Wide *b = g_new0(Wide, size + 1), *solution = g_new0(Wide, size + 1);
    g_autofree State *members = g_new(State, size + 1);
    g_autofree double *r = g_new(double, size + 1), *z = g_new(double, size + 1);
    for (State i = 0; i < size; i++)
        b[i] = x->wide[region->states[i]];
    Iteration it = {equations, region->problem.progress, b, solution, members, 0, r, z};
    for (const State *start = equations->part_start;
         start < equations->part_start + equations->part_count; start++)
        if (!solve_part(&it, equations->by_part + start[0], start[1] - start[0], error))
            return false;
    for (State i = 0; i < size; i++)
        x->wide[region->states[i]] = solution[i];
    return true;
}
