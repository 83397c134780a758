/* With half of the states eliminated, the rest form a chain whose moves take a known mean time.
 * Its passage times are found in the same way, and substitution gives those from the eliminated
 * half. Then the halves change places. Nothing is subtracted.
 *
 * A closed class that is eliminated whole is made to leak away. The chance of being lost so, before
 * a target is reached, is above 0 exactly where the time is infinite; the times that come out there
 * mean nothing, and no finite time depends on them. */
#include "chain/solve/linear/halving.h"

#include "chain/classes.h"
#include "chain/solve/linear/front.h"

#define REPORTED_STATES 64 /* smaller parts do not report progress */

typedef struct {
    const Classes *classes;
    Progress *progress;
    double done;
    bool wide;
    GError *failure; /* NULL after a failure if plain doubles were not enough */
} Halving;

/* The chain as it is seen at the states from `first` on. */
typedef struct {
    State first;
    Block moves;    /* a front: its last column is the chance of being lost */
    Block duration; /* of a move from each state */
} Watched;

/* From a row's state to a column's. `lost` exists only if the chain is reducible. */
typedef struct {
    Block time, lost;
} Passages;

static void watched_clear(Watched *watched)
{
    block_clear(&watched->moves);
    block_clear(&watched->duration);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watched, watched_clear)

static void passages_clear(Passages *passages)
{
    block_clear(&passages->time);
    block_clear(&passages->lost);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Passages, passages_clear)

static bool allocate(Halving *work, Block *block, size_t rows, size_t columns)
{
    return block_allocate(block, rows, columns, work->wide, &work->failure);
}

static bool watched_allocate(Halving *work, Watched *watched, size_t size)
{
    return allocate(work, &watched->moves, size, size + 1) &&
           allocate(work, &watched->duration, size, 1);
}

static bool passages_allocate(Halving *work, Passages *passages, size_t rows, size_t columns)
{
    return allocate(work, &passages->time, rows, columns) &&
           (work->classes->count == 1 || allocate(work, &passages->lost, rows, columns));
}

/* Copies with the rows turned up by `turn`, so that row `turn` comes first. */
static void copy_turned(Block to, Block from, size_t turn)
{
    size_t rest = from.rows - turn;
    Block to_top = block_rows(&to, 0, rest), from_bottom = block_rows(&from, turn, rest);
    Block to_bottom = block_rows(&to, rest, turn);
    block_copy(&to_top, &from_bottom);
    block_copy(&to_bottom, &from);
}

static Block columns_of(const Block *block, size_t first, size_t count)
{
    return block_part(block, 0, block->rows, first, count);
}

/* Copies the chain with the `count` states from `kept` on last. They are at one end. */
static void set_out(const Halving *work, Watched *to, const Watched *from, size_t kept,
                    size_t count)
{
    size_t size = from->moves.rows, gone = size - count, turn = kept ? 0 : count;
    copy_turned(columns_of(&to->moves, 0, gone), columns_of(&from->moves, turn, gone), turn);
    copy_turned(columns_of(&to->moves, gone, count), columns_of(&from->moves, kept, count), turn);
    copy_turned(columns_of(&to->moves, size, 1), columns_of(&from->moves, size, 1), turn);
    copy_turned(to->duration, from->duration, turn);

    g_autofree bool *watched = g_new0(bool, work->classes->count);
    for (size_t k = 0; k < count; k++)
        watched[work->classes->class_of[from->first + kept + k]] = true;
    for (size_t k = 0; k < gone; k++) {
        State class = work->classes->class_of[from->first + turn + k];
        if (work->classes->all[class].closed && !watched[class])
            block_add(&to->moves, k, size, 1);
    }
}

/* The last rows of x are known. `own` is what each eliminated state adds to its row. */
static bool substitute(const Factor *factor, const Block *x, Block own)
{
    for (size_t row = 0; row < factor->top.rows; row++) {
        Wide value = block_get(&own, row, 0);
        for (size_t column = 0; column < x->columns; column++)
            block_set(x, row, column, value);
    }
    factor_substitute(factor, BACKWARD, x);
    return block_is_safe(x);
}

/* Fills `found`, which is all 0. The recursion is as deep as the logarithm of the size. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool solve(Halving *work, const Watched *chain, const Passages *found)
{
    size_t size = chain->moves.rows, half = size / 2;
    for (int side = 0; side < 2 && size > 1; side++) {
        size_t kept = side ? half : 0, count = side ? size - half : half, gone = size - count;
        g_auto(Watched) front = {0};
        g_auto(Passages) x = {0};
        if (!watched_allocate(work, &front, size) || !passages_allocate(work, &x, size, count))
            return false;
        set_out(work, &front, chain, kept, count);
        if (!front_eliminate(&front.moves, 0, gone))
            return false;
        Factor factor = {block_rows(&front.moves, 0, gone),
                         block_part(&front.moves, gone, count, 0, gone)};
        factor_reduce(&factor, BACKWARD, &front.duration);

        Watched rest = {(State)(chain->first + kept),
                        block_part(&front.moves, gone, count, gone, count + 1),
                        block_rows(&front.duration, gone, count)};
        bool reducible = block_exists(&x.lost);
        Passages among = {block_rows(&x.time, gone, count),
                          reducible ? block_rows(&x.lost, gone, count) : x.lost};
        if (!block_is_safe(&front.duration) || !solve(work, &rest, &among) ||
            !substitute(&factor, &x.time, front.duration) ||
            (reducible && !substitute(&factor, &x.lost, columns_of(&front.moves, size, 1))))
            return false;
        copy_turned(columns_of(&found->time, kept, count), x.time, side ? 0 : gone);
        if (reducible)
            copy_turned(columns_of(&found->lost, kept, count), x.lost, side ? 0 : gone);

        work->done += pow((double)size / work->classes->state_count, 3) * 3 / 8;
        if (size >= REPORTED_STATES && !progress_update(work->progress, work->done, &work->failure))
            return false;
    }
    return true;
}

static bool solve_all(Halving *work, const Chain *chain, Vector *times, bool *missed)
{
    size_t size = chain->size;
    g_auto(Watched) whole = {0};
    g_auto(Passages) found = {0};
    if (!watched_allocate(work, &whole, size) || !passages_allocate(work, &found, size, size))
        return false;
    for (State i = 0; i < size; i++) {
        block_add(&whole.duration, i, 0, 1);
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++)
            block_add(&whole.moves, i, chain->target[e], chain->probability[e]);
    }
    if (!solve(work, &whole, &found))
        return false;
    for (size_t i = 0, cell = 0; i < size; i++)
        for (size_t j = 0; j < size; j++, cell++) {
            missed[cell] = block_exists(&found.lost) && !wide_is_zero(block_get(&found.lost, i, j));
            if (!missed[cell])
                times->wide[cell] = block_get(&found.time, i, j);
        }
    return true;
}

bool halving_solve(const Problem *problem, Vector *times, bool *missed, GError **error)
{
    g_autoptr(Classes) classes = classes_find(problem->chain);
    progress_begin(problem->progress, "Eliminating states");
    for (bool wide = false;; wide = true) {
        Halving work = {classes, problem->progress, 0, wide, NULL};
        if (solve_all(&work, problem->chain, times, missed))
            return true;
        if (work.failure) {
            g_propagate_error(error, work.failure);
            return false;
        }
        g_assert(!wide);
    }
}
