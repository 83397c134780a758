/* After Takahashi: the inverse among a front's states follows by substitution from the inverse on
 * its border, which its parent knows. No other entry is needed, and nothing is subtracted. */
#include "chain/solve/linear/diagonal.h"

/* The columns solved for between two reports of progress. */
#define PANEL 256

typedef struct {
    const Elimination *elimination;
    Block *borders; /* the inverse on each front's border, from its parent's turn until its own */
    State *local;   /* each position's row in the present front */
    bool wide;
    double operations;
    GError *failure; /* NULL after a failure if plain doubles were not enough */
} Inversion;

/* Fills the inverse from the border to the eliminated states, by going forward. */
static bool enter_from_border(Inversion *work, const Factor *factor, const Block *inverse)
{
    size_t own = factor->top.rows, border = inverse->rows - own;
    for (size_t first = own; first < inverse->rows; first += PANEL) {
        size_t width = MIN(PANEL, inverse->rows - first);
        g_auto(Block) x = {0};
        if (!block_allocate(&x, inverse->rows, width, work->wide, &work->failure))
            return false;
        for (size_t k = 0; k < width; k++)
            for (size_t j = own; j < own + border; j++)
                block_set(&x, j, k, block_get(inverse, first + k, j));
        factor_substitute(factor, FORWARD, &x);
        for (size_t k = 0; k < width; k++)
            for (size_t j = 0; j < own; j++)
                block_set(inverse, first + k, j, block_get(&x, j, k));
    }
    return true;
}

/* Fills the rows of the eliminated states, once the others are known. */
static bool leave_own(Inversion *work, const Factor *factor, const Block *inverse)
{
    const Elimination *elimination = work->elimination;
    size_t own = factor->top.rows, size = inverse->rows;
    Factor alone = {factor->top, block_rows(&factor->side, 0, 0)};
    for (size_t k = 0; k < own; k++)
        block_add(inverse, k, k, 1);
    for (size_t first = 0; first < size; first += PANEL) {
        Block panel = block_part(inverse, 0, size, first, MIN(PANEL, size - first));
        Block top = block_rows(&panel, 0, own);
        if (first < own)
            factor_reduce(&alone, BACKWARD, &top);
        if (!block_is_safe(&top))
            return false;
        factor_substitute(factor, BACKWARD, &panel);
        work->operations +=
            front_operations((double)size, (double)own) * (double)panel.columns / (double)size;
        if (!progress_update(elimination->region->problem.progress,
                             work->operations / elimination->plan->operations, &work->failure))
            return false;
    }
    return block_is_safe(inverse);
}

static bool hand_down(Inversion *work, const FrontShape *shape, const Block *inverse)
{
    const Plan *plan = work->elimination->plan;
    for (State k = 0; k < shape->pivots; k++)
        work->local[shape->first + k] = k;
    for (State k = 0; k < shape->border_size; k++)
        work->local[plan->borders[shape->border_start + k]] = shape->pivots + k;
    for (uint32_t f = shape->child; f != NO_FRONT; f = plan->fronts[f].sibling) {
        const State *border = plan->borders + plan->fronts[f].border_start;
        State size = plan->fronts[f].border_size;
        if (!block_allocate(&work->borders[f], size, size, work->wide, &work->failure))
            return false;
        for (State i = 0; i < size; i++)
            for (State j = 0; j < size; j++)
                block_set(&work->borders[f], i, j,
                          block_get(inverse, work->local[border[i]], work->local[border[j]]));
    }
    return true;
}

static bool invert_front(Inversion *work, uint32_t f, Vector *x)
{
    const Plan *plan = work->elimination->plan;
    const FrontShape *shape = &plan->fronts[f];
    const Factor *factor = &work->elimination->factors[f];
    State own = shape->pivots, border = shape->border_size;
    g_auto(Block) inverse = {0};
    if (!block_allocate(&inverse, own + border, own + border, work->wide, &work->failure))
        return false;
    Block corner = block_part(&inverse, own, border, own, border);
    block_copy(&corner, &work->borders[f]);
    block_clear(&work->borders[f]);
    if (!enter_from_border(work, factor, &inverse) || !leave_own(work, factor, &inverse))
        return false;
    for (State k = 0; k < own; k++)
        x->wide[plan->state[shape->first + k]] = block_get(&inverse, k, k);
    return hand_down(work, shape, &inverse);
}

bool diagonal_solve(const Elimination *elimination, Vector *x, GError **error)
{
    uint32_t count = elimination->plan->front_count;
    g_autofree Block *borders = g_new0(Block, count);
    g_autofree State *local = g_new(State, elimination->region->size);
    progress_begin(elimination->region->problem.progress, "Inverting");
    bool ok = false;
    for (bool wide = elimination->any_wide; !ok; wide = true) {
        Inversion work = {elimination, borders, local, wide, 0, NULL};
        ok = true;
        for (uint32_t f = count; ok && f-- > 0;)
            ok = invert_front(&work, f, x);
        for (uint32_t f = 0; f < count; f++)
            block_clear(&borders[f]);
        if (work.failure) {
            g_propagate_error(error, work.failure);
            return false;
        }
    }
    return true;
}
