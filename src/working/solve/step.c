#include "working/solve/products.h"
#include "working/solve/sets.h"

/* Up to this many, single steps are less work than squaring. */
#define FEW_STEPS 5

/* A distribution, on the states where it may be above 0. */
typedef struct {
    guint64 time;
    bool *states;
    Values *x;
} Distribution;

static void distribution_clear(Distribution *now)
{
    g_free(now->states);
    values_free(now->x);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Distribution, distribution_clear)

static const char *entry_name(Worksheet *worksheet, guint64 time, State state)
{
    return working_printf(worksheet->working, "x_{%s}(%s)", number_whole(time).text,
                          worksheet_state(worksheet, state));
}

/* Multiplies by `block`, which takes `steps` steps from the present states to those of `to`. */
static void advance(Worksheet *worksheet, Distribution *now, const Matrix *block, const bool *to,
                    guint64 steps)
{
    g_autofree State *before = set_members(worksheet->chain, now->states);
    g_autofree State *after = set_members(worksheet->chain, to);
    g_autoptr(Matrix) row = product_row(now->x, before, block->rows);
    g_autoptr(Matrix) next = product_of(row, block);
    now->time += steps;
    for (size_t k = 0; k < block->rows; k++)
        fmpq_zero(now->x->exact + before[k]);
    for (size_t k = 0; k < block->columns; k++) {
        fmpq_set(now->x->exact + after[k], fraction_at(next, 0, k));
        product_write_entry(worksheet, entry_name(worksheet, now->time, after[k]), row, block, 0, k,
                            AS_CHAIN);
    }
}

static Matrix *block_between(Worksheet *worksheet, const bool *from, const bool *to)
{
    const Chain *chain = worksheet->chain;
    g_autofree State *rows = set_members(chain, from), *columns = set_members(chain, to);
    return product_block(worksheet, rows, set_count(chain, from), columns, set_count(chain, to));
}

/* Writes A among the states of a closed set. The caller frees it. */
static Matrix *write_matrix(Worksheet *worksheet, const bool *closed)
{
    const Chain *chain = worksheet->chain;
    Matrix *matrix = block_between(worksheet, closed, closed);
    g_autofree State *states = set_members(chain, closed);
    working_say(worksheet->working, "%s in the order %s, the transition matrix is",
                matrix->rows == chain->size ? "With the states"
                                            : "For the states that the chain can reach,",
                worksheet_order(worksheet, states, matrix->rows));
    worksheet_matrix(worksheet, "A", matrix, AS_CHAIN);
    return matrix;
}

static bool take_single_steps(Worksheet *worksheet, Distribution *now, guint64 time, GError **error)
{
    Working *working = worksheet->working;
    if (time > 0)
        working_say(working, "One step multiplies by the transition matrix: $x_{t+1} = x_{t}·A$. "
                             "Entry by entry, that is $x_{t+1}(j) = Σ x_{t}(i)·A(i, j)$.");
    while (now->time < time && !worksheet->too_long) {
        g_autofree bool *next = set_after_step(worksheet->chain, now->states);
        if (!worksheet_check_count(set_count(worksheet->chain, next), WORKED_MAX_UNKNOWNS,
                                   "unknowns", error))
            return false;
        g_autoptr(Matrix) block = block_between(worksheet, now->states, next);
        working_say(working, "Step %s:", number_whole(now->time + 1).text);
        advance(worksheet, now, block, next, 1);
        g_free(now->states);
        now->states = g_steal_pointer(&next);
    }
    return true;
}

static const char *power_name(Worksheet *worksheet, guint64 exponent)
{
    return exponent == 1
               ? "A"
               : working_printf(worksheet->working, "A^{%s}", number_whole(exponent).text);
}

static bool is_same(const Matrix *one, const Matrix *other)
{
    for (size_t cell = 0; cell < one->cells->count; cell++)
        if (!fmpq_equal(one->cells->exact + cell, other->cells->exact + cell))
            return false;
    return true;
}

/* Adds A², A⁴ and so on to `powers`, up to `time` or until squaring changes nothing. */
static void square(Worksheet *worksheet, GPtrArray *powers, guint64 time, State first)
{
    Working *working = worksheet->working;
    for (guint64 half = 1; half <= time / 2 && !worksheet->too_long; half *= 2) {
        const Matrix *root = powers->pdata[powers->len - 1];
        g_autoptr(Matrix) power = product_of(root, root);
        const char *name = power_name(worksheet, 2 * half), *factor = power_name(worksheet, half);
        if (is_same(power, root)) {
            working_say(working, "Now $%s·%s = %s$, so multiplying by $%s$ again changes nothing.",
                        factor, factor, factor, factor);
            return;
        }
        const char *state = worksheet_state(worksheet, first);
        working_say(working, "$%s = %s·%s$, whose first entry, for example, is:", name, factor,
                    factor);
        product_write_entry(worksheet, working_printf(working, "%s(%s, %s)", name, state, state),
                            root, root, 0, 0, AS_CHAIN);
        worksheet_matrix(worksheet, name, power, AS_CHAIN);
        g_ptr_array_add(powers, g_steal_pointer(&power));
    }
}

/* The states of `now` are a closed set. */
static void take_squared_steps(Worksheet *worksheet, Distribution *now, guint64 time)
{
    Working *working = worksheet->working;
    g_autoptr(GPtrArray) powers = g_ptr_array_new_with_free_func((GDestroyNotify)matrix_free);
    g_ptr_array_add(powers, write_matrix(worksheet, now->states));
    working_say(working, "Each step multiplies by $A$, so $x_{t} = x_{0}·A^{t}$. Repeated squaring "
                         "gives the powers quickly.");
    g_autofree State *states = set_members(worksheet->chain, now->states);
    square(worksheet, powers, time, states[0]);
    for (guint level = powers->len; level-- > 0 && !worksheet->too_long;) {
        guint64 exponent = (guint64)1 << level;
        guint64 steps = (time - now->time) / exponent * exponent;
        if (steps == 0)
            continue;
        working_say(working, "%s $x_{%s} = x_{%s}·%s$, entry by entry:", now->time ? "Then" : "So",
                    number_whole(now->time + steps).text, number_whole(now->time).text,
                    power_name(worksheet, exponent));
        advance(worksheet, now, powers->pdata[level], now->states, steps);
    }
}

/* All that can be reached from `states`, or NULL if that is too many. The caller frees it. */
static bool *find_closure(const Chain *chain, const bool *states)
{
    g_autofree bool *closure = set_union(chain, states, NULL);
    for (size_t count; (count = set_count(chain, closure)) <= WORKED_MAX_UNKNOWNS;) {
        g_autofree bool *next = set_after_step(chain, closure);
        for (State i = 0; i < chain->size; i++)
            closure[i] |= next[i];
        if (set_count(chain, closure) == count)
            return g_steal_pointer(&closure);
    }
    return NULL;
}

static void conclude(Worksheet *worksheet, const Distribution *now)
{
    size_t count = set_count(worksheet->chain, now->states);
    g_autofree State *states = set_members(worksheet->chain, now->states);
    g_autoptr(Matrix) row = product_row(now->x, states, count);
    if (count > 1) {
        working_say(worksheet->working, "As a check, the chances sum to 1:");
        product_write_total(worksheet, row, 0, AS_CHAIN);
    }
    AnswerColumn column = {
        working_printf(worksheet->working, "$x_{%s}$", number_whole(now->time).text), now->x};
    worksheet_answer(worksheet, now->states, &column, 1, AS_CHAIN);
}

Working *worked_step(const Chain *chain, const Values *start, guint64 time, GError **error)
{
    g_auto(Distribution) now = {0, set_of_nonzero(start), values_copy(start)};
    g_autoptr(Worksheet) worksheet =
        worksheet_new(chain, set_count(chain, now.states), start, error);
    if (!worksheet)
        return NULL;
    Working *working = worksheet->working;
    working_heading(working, "The distribution after %s step%s", number_grouped(time).text,
                    time == 1 ? "" : "s");
    working_say(working,
                "Let $x_{t}(i)$ be the chance of being in state $i$ at time $t$, and $x_{t}$ "
                "the row of these chances. Any that is not written is 0. At the start:");
    for (State i = 0; i < chain->size; i++)
        if (now.states[i])
            working_equation(working, "%s = %s", entry_name(worksheet, 0, i),
                             worksheet_number(worksheet, start->exact + i, AS_CHAIN));

    g_autofree bool *closure = find_closure(chain, now.states);
    if (closure && time > FEW_STEPS) {
        memcpy(now.states, closure, chain->size * sizeof(bool));
        take_squared_steps(worksheet, &now, time);
    } else {
        if (closure && time > 0)
            matrix_free(write_matrix(worksheet, closure));
        if (!take_single_steps(worksheet, &now, MIN(time, WORKED_MAX_STEPS), error) ||
            !worksheet_check_count(time, WORKED_MAX_STEPS, "steps among so many states", error))
            return NULL;
    }
    conclude(worksheet, &now);
    return worksheet_finish(worksheet, error);
}
