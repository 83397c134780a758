#include "working/solve/stationary.h"

#include "working/solve/elimination.h"
#include "working/solve/sets.h"

bool shares_check(const Classes *classes, GError **error)
{
    State largest = 0, systems = 0;
    for (State c = 0; c < classes->closed_count; c++) {
        largest = MAX(largest, closed_class(classes, c)->size);
        systems += closed_class(classes, c)->size > 1;
    }
    return solution_check_count(largest, WORKED_MAX_UNKNOWNS, "unknowns", error) &&
           solution_check_count(systems, WORKED_MAX_SYSTEMS, "closed classes to solve", error);
}

bool *shares_unknown(const Classes *classes)
{
    bool *unknown = classes_flag(classes, true);
    for (State i = 0; i < classes->state_count; i++)
        unknown[i] &= class_of_state(classes, i)->size > 1;
    return unknown;
}

/* What flows into a state, as symbols or, given the shares, as numbers. */
static const char *inflow(Solution *solution, const StateClass *class, State to,
                          const Values *share, NumberStyle style)
{
    const char *sum = "0";
    for (State k = 0; k < class->size; k++) {
        State from = class->states[k];
        gssize edge = chain_edge(solution->chain, from, to);
        if (edge >= 0 && share)
            solution_add_product(solution, &sum, solution->edges + edge, share->exact + from,
                                 style);
        else if (edge >= 0)
            solution_add_term(solution, &sum, solution->edges + edge,
                              solution_symbol(solution, "π", from), style);
    }
    return sum;
}

/* The state with the longest equation, and of those the last. */
static State choose_redundant(const Chain *chain, const StateClass *class)
{
    State best = 0, most = 0;
    for (State k = 0; k < class->size; k++) {
        State terms = 0;
        for (State from = 0; from < class->size; from++)
            terms += from != k && chain_edge(chain, class->states[from], class->states[k]) >= 0;
        if (terms >= most) {
            most = terms;
            best = class->states[k];
        }
    }
    return best;
}

/* Sets each share to its ratio to that of `base`. */
static void find_ratios(Solution *solution, const StateClass *class, State base, Values *share)
{
    size_t count = 0;
    State states[WORKED_MAX_UNKNOWNS] = {0};
    for (State k = 0; k < class->size; k++)
        if (class->states[k] != base)
            states[count++] = class->states[k];
    states[count] = base;

    g_auto(WrittenSystem) system = written_system_new(count);
    system.unit = solution_symbol(solution, "π", base);
    for (size_t row = 0; row < count; row++) {
        system.symbols[row] = solution_symbol(solution, "π", states[row]);
        for (size_t k = 0; k <= count; k++) {
            gssize edge = chain_edge(solution->chain, states[k], states[row]);
            if (edge >= 0)
                fmpq_set(fraction_at(system.rows, row, k), solution->edges + edge);
        }
    }
    working_say(solution->working,
                "Each of these follows from the others, since the rows of $A$ sum to 1. So replace "
                "the one for $%s$ by the condition that the shares sum to 1, and use the rest to "
                "write every share as a multiple of $%s$.%s",
                system.unit, system.unit, solution->decimals ? " In fractions:" : "");
    for (size_t row = 0; solution->decimals && row < count; row++)
        working_equation(solution->working, "%s = %s", system.symbols[row],
                         written_system_side(solution, &system, row));
    eliminate(solution, &system);
    for (size_t row = 0; row < count; row++)
        fmpq_set(share->exact + states[row], written_system_constant(&system, row));
    fmpq_one(share->exact + base);
}

static void normalise(Solution *solution, const StateClass *class, State base, Values *share)
{
    Working *working = solution->working;
    const char *unit = solution_symbol(solution, "π", base), *symbols = "0", *ratios = "0";
    g_auto(Fraction) total = FRACTION(0, 1);
    for (State k = 0; k < class->size; k++) {
        State i = class->states[k];
        solution_add_term(solution, &symbols, &FRACTION(1, 1), solution_symbol(solution, "π", i),
                          AS_FRACTION);
        solution_add_term(solution, &ratios, share->exact + i, NULL, AS_FRACTION);
        fmpq_add(&total, &total, share->exact + i);
    }
    working_say(working, "The shares sum to 1:");
    working_equation(working, "1 = %s = [%s]·%s = %s·%s", symbols, ratios, unit,
                     solution_number(solution, &total, AS_FRACTION), unit);
    fmpq_inv(share->exact + base, &total);
    const char *value = solution_number(solution, share->exact + base, AS_FRACTION);
    working_say(working, "So $%s = %s$, and:", unit, value);
    for (State k = 0; k < class->size; k++) {
        State i = class->states[k];
        if (i == base)
            continue;
        const char *product = "0";
        solution_add_term(solution, &product, share->exact + i, value, AS_FRACTION);
        fmpq_mul(share->exact + i, share->exact + i, share->exact + base);
        working_equation(working, "%s = %s = %s", solution_symbol(solution, "π", i), product,
                         solution_number(solution, share->exact + i, AS_FRACTION));
    }
}

static void work_out_class(Solution *solution, const StateClass *class, Values *share)
{
    Working *working = solution->working;
    working_say(working,
                "One step leaves $π$ as it is: $π = π·A$. For each state, its share equals "
                "what flows into it:");
    for (State k = 0; k < class->size; k++)
        working_equation(working, "%s = %s", solution_symbol(solution, "π", class->states[k]),
                         inflow(solution, class, class->states[k], NULL, AS_CHAIN));
    State base = choose_redundant(solution->chain, class);
    find_ratios(solution, class, base, share);
    normalise(solution, class, base, share);
    working_say(working, "As a check, the equation that was left out holds too:");
    working_equation(working, "%s = %s = %s", solution_symbol(solution, "π", base),
                     inflow(solution, class, base, share, AS_FRACTION),
                     solution_number(solution, share->exact + base, AS_FRACTION));
}

static void introduce(Solution *solution, const Classes *classes, const bool *absorbing)
{
    Working *working = solution->working;
    working_say(working,
                "Let $π(i)$ be the share of the time that is spent in state $i$ in the long "
                "run, and $A$ the transition matrix. %s",
                classes->count == 1 ? "Every state leads to every other, so there is exactly one "
                                      "stationary distribution."
                : classes->closed_count == 1
                    ? "There is one closed class, and so exactly one stationary distribution."
                    : working_printf(working,
                                     "There are %s closed classes. Each has a stationary "
                                     "distribution of its own, which is 0 outside it.",
                                     number_grouped(classes->closed_count).text));
    g_autofree bool *transient = classes_flag(classes, false);
    if (classes->transient_count)
        working_say(working,
                    "Sooner or later the chain leaves %s for good. Such transient states have "
                    "$π(i) = 0$.",
                    solution_set(solution, transient));
    if (set_count(solution->chain, absorbing))
        working_say(working,
                    "An absorbing state is a closed class by itself, with $π(i) = 1$. That settles "
                    "%s.",
                    solution_set(solution, absorbing));
}

Values *shares_work_out(Solution *solution, const Classes *classes)
{
    Values *share = values_new(solution->chain->size, true);
    g_autofree bool *closed = classes_flag(classes, true), *unknown = shares_unknown(classes);
    g_autofree bool *absorbing = set_without(solution->chain, closed, unknown);
    introduce(solution, classes, absorbing);
    for (State c = 0; c < classes->closed_count; c++) {
        const StateClass *class = closed_class(classes, c);
        if (class->size == 1) {
            fmpq_one(share->exact + class->states[0]);
            continue;
        }
        if (classes->count > 1)
            working_heading(solution->working, "The closed class %s",
                            solution_list(solution, class->states, class->size));
        work_out_class(solution, class, share);
    }
    return share;
}

Working *worked_stationary(const Chain *chain, GError **error)
{
    g_autoptr(Classes) classes = classes_find(chain);
    g_autoptr(Solution) solution =
        shares_check(classes, error) ? solution_new(chain, 0, NULL, error) : NULL;
    if (!solution)
        return NULL;
    bool several = classes->closed_count > 1;
    working_heading(solution->working, "The stationary distribution%s", several ? "s" : "");
    g_autoptr(Values) share = shares_work_out(solution, classes);
    g_autofree bool *unknown = shares_unknown(classes);
    AnswerColumn column = {several ? "$π$ within its class" : "$π$", share};
    solution_answer(solution, unknown, &column, 1, AS_FRACTION);
    if (several)
        working_say(solution->working,
                    "The stationary distributions are the mixtures of these: multiply the shares "
                    "of each closed class by a weight, with weights that are at least 0 and sum "
                    "to 1.");
    return solution_finish(solution, error);
}
