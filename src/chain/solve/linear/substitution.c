#include "chain/solve/linear/substitution.h"

/* Copies between the rows of `all`, one a position, and those of one front. */
static void exchange_rows(const Plan *plan, const FrontShape *shape, const Block *all,
                          const Block *own, size_t count, bool gather)
{
    size_t width = all->columns;
    for (size_t k = 0; k < count; k++) {
        size_t p = k < shape->pivots ? shape->first + k
                                     : plan->borders[shape->border_start + k - shape->pivots];
        const Block *to = gather ? own : all, *from = gather ? all : own;
        size_t to_at = (gather ? k : p) * width, from_at = (gather ? p : k) * width;
        for (size_t j = 0; j < width; j++)
            if (to->plain)
                to->plain[to_at + j] = from->plain[from_at + j];
            else
                to->wide[to_at + j] = from->wide[from_at + j];
    }
}

/* False if the numbers are plain and left their safe range. */
static bool substitute(const Elimination *elimination, Direction direction, const Block *all,
                       const Block *scratch)
{
    const Plan *plan = elimination->plan;
    for (uint32_t f = 0; f < plan->front_count; f++) {
        const FrontShape *shape = &plan->fronts[f];
        Block own = block_rows(scratch, 0, shape->pivots + shape->border_size);
        exchange_rows(plan, shape, all, &own, own.rows, true);
        factor_reduce(&elimination->factors[f], direction, &own);
        exchange_rows(plan, shape, all, &own, own.rows, false);
    }
    if (!block_is_safe(all))
        return false;
    for (uint32_t f = plan->front_count; f-- > 0;) {
        const FrontShape *shape = &plan->fronts[f];
        Block own = block_rows(scratch, 0, shape->pivots + shape->border_size);
        exchange_rows(plan, shape, all, &own, own.rows, true);
        factor_substitute(&elimination->factors[f], direction, &own);
        exchange_rows(plan, shape, all, &own, shape->pivots, false);
    }
    return block_is_safe(all);
}

/* `room` has a row for each position, and then enough for any front. False, leaving x alone, if it
 * is plain and that is not enough. */
static bool solve_in(const Block *room, const Elimination *elimination, Direction direction,
                     Vector *const *x)
{
    const Plan *plan = elimination->plan;
    State size = elimination->region->size;
    Block all = block_rows(room, 0, size), scratch = block_rows(room, size, plan->widest);
    for (State p = 0; p < size; p++)
        for (size_t k = 0; k < all.columns; k++) {
            Wide entry = x[k]->wide[plan->state[p]];
            if (all.plain && llabs(entry.scale) > 1)
                return false;
            block_set(&all, p, k, entry);
        }
    if (!substitute(elimination, direction, &all, &scratch))
        return false;
    for (State p = 0; p < size; p++)
        for (size_t k = 0; k < all.columns; k++)
            x[k]->wide[plan->state[p]] = block_get(&all, p, k);
    return true;
}

bool substitution_solve(const Elimination *elimination, Direction direction, Vector *const *x,
                        size_t count, GError **error)
{
    size_t rows = (size_t)elimination->region->size + elimination->plan->widest;
    bool solved = false;
    for (bool wide = elimination->any_wide; !solved; wide = true) {
        g_auto(Block) room = {0};
        if (!block_allocate(&room, rows, count, wide, error))
            return false;
        solved = solve_in(&room, elimination, direction, x);
    }
    return true;
}
