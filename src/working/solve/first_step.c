#include "working/solve/first_step.h"

#include "working/solve/elimination.h"
#include "working/solve/sets.h"

/* `time` is a subscript, or NULL. */
static const char *symbol_at(Solution *solution, const FirstStep *step, const char *time,
                             State state)
{
    Working *working = solution->working;
    return working_printf(working, "%s%s(%s%s%s)", step->letter,
                          time ? working_printf(working, "_{%s}", time) : "",
                          solution_state(solution, state), step->second ? ", " : "",
                          step->second ? step->second : "");
}

const char *first_step_symbol(Solution *solution, const FirstStep *step, State state)
{
    return symbol_at(solution, step, NULL, state);
}

static size_t count_edges(const Chain *chain, State from)
{
    return chain->row_start[from + 1] - chain->row_start[from];
}

/* The right side for one state, in the numbers of `x`, or if that is NULL in symbols. Where the
 * known terms are many, they are added up. */
static const char *right_side(Solution *solution, const FirstStep *step, State from,
                              const Values *x, const char *time, NumberStyle style)
{
    const Chain *chain = solution->chain;
    const char *sum = "0", *ahead = "0";
    if (step->paid)
        solution_add_term(solution, &sum, step->paid->exact + from, NULL, style);
    const char **terms = step->discount ? &ahead : &sum;
    g_auto(Fraction) known = FRACTION(0, 1);
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        State to = chain->target[e];
        if (!step->unknown[to] && count_edges(chain, from) > MAX_LISTED_STATES)
            fmpq_addmul(&known, solution->edges + e, step->x->exact + to);
        else if (x)
            solution_add_product(solution, terms, solution->edges + e, x->exact + to, style);
        else
            solution_add_term(solution, terms, solution->edges + e,
                              symbol_at(solution, step, time, to), style);
    }
    solution_add_term(solution, terms, &known, NULL, style);
    if (step->discount && !g_str_equal(ahead, "0"))
        solution_add_term(solution, &sum, step->discount,
                          working_printf(solution->working, "[%s]", ahead), style);
    return sum;
}

/* Adds up the right side for one state, leaving out the states of `skipped`. */
static void add_up(const Solution *solution, const FirstStep *step, State from, const Values *x,
                   const bool *skipped, fmpq *total)
{
    const Chain *chain = solution->chain;
    fmpq_zero(total);
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
        if (!skipped || !skipped[chain->target[e]])
            fmpq_addmul(total, solution->edges + e, x->exact + chain->target[e]);
    if (step->discount)
        fmpq_mul(total, total, step->discount);
    if (step->paid)
        fmpq_add(total, total, step->paid->exact + from);
}

static void note_added_terms(Solution *solution, const State *states, size_t count)
{
    bool added = false;
    for (size_t k = 0; k < count; k++)
        added |= count_edges(solution->chain, states[k]) > MAX_LISTED_STATES;
    if (added)
        working_say(solution->working,
                    "Where a state has many steps, the terms that are known are already added up.");
}

void first_step_solve(Solution *solution, const FirstStep *step)
{
    size_t count = set_count(solution->chain, step->unknown);
    g_autofree State *states = set_members(solution->chain, step->unknown);
    g_autoptr(Matrix) among = product_block(solution, states, count, states, count);
    g_auto(WrittenSystem) system = written_system_new(count);
    bool tangled = false;
    for (size_t row = 0; row < count; row++) {
        system.symbols[row] = first_step_symbol(solution, step, states[row]);
        add_up(solution, step, states[row], step->x, step->unknown,
               written_system_constant(&system, row));
        for (size_t k = 0; k < count; k++) {
            fmpq_mul(fraction_at(system.rows, row, k), fraction_at(among, row, k),
                     step->discount ? step->discount : &FRACTION(1, 1));
            tangled |= !fmpq_is_zero(fraction_at(system.rows, row, k));
        }
    }
    for (size_t row = 0; row < count; row++)
        working_equation(solution->working, "%s = %s = %s", system.symbols[row],
                         right_side(solution, step, states[row], NULL, NULL, AS_CHAIN),
                         written_system_side(solution, &system, row));
    note_added_terms(solution, states, count);
    State checked = states[eliminate(solution, &system)];
    for (size_t row = 0; row < count; row++)
        fmpq_set(step->x->exact + states[row], written_system_constant(&system, row));
    if (!tangled)
        return;
    const char *symbol = first_step_symbol(solution, step, checked);
    working_say(solution->working,
                "As a check, put the values in the original equation for $%s$:", symbol);
    working_equation(solution->working, "%s = %s = %s", symbol,
                     right_side(solution, step, checked, step->x, NULL, AS_FRACTION),
                     solution_number(solution, step->x->exact + checked, AS_FRACTION));
}

Values *first_step_repeat(Solution *solution, const FirstStep *step, guint64 steps)
{
    size_t count = set_count(solution->chain, step->unknown);
    g_autofree State *states = set_members(solution->chain, step->unknown);
    for (size_t k = 0; k < count; k++)
        working_equation(solution->working, "%s = %s", symbol_at(solution, step, "t+1", states[k]),
                         right_side(solution, step, states[k], NULL, "t", AS_CHAIN));
    note_added_terms(solution, states, count);
    Values *before = values_copy(step->x);
    for (guint64 time = 1; count && time <= steps && !solution->too_long; time++) {
        NumberText shown = number_whole(time);
        working_say(solution->working, "With %s step%s:", shown.text, time > 1 ? "s" : "");
        for (size_t k = 0; k < count; k++)
            fmpq_set(before->exact + states[k], step->x->exact + states[k]);
        for (size_t k = 0; k < count; k++) {
            fmpq *value = step->x->exact + states[k];
            add_up(solution, step, states[k], before, NULL, value);
            working_equation(solution->working, "%s = %s = %s",
                             symbol_at(solution, step, shown.text, states[k]),
                             right_side(solution, step, states[k], before, NULL, AS_CHAIN),
                             solution_number(solution, value, AS_CHAIN));
        }
    }
    return before;
}
