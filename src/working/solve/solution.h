/* A solution while it is being written: its chain, and how it spells states and numbers. Strings
 * that are returned are in the notation of working/builder.h, and belong to the Working. */
#pragma once

#include "base/fraction.h"
#include "working/builder.h"
#include "working/solutions.h"

/* More states than this are not listed one by one. */
#define MAX_LISTED_STATES 16

typedef struct {
    Working *working;
    const Chain *chain;
    const fmpq *edges; /* the probability of each */
    bool decimals;     /* the chain is in tenths and hundredths, rather than halves and sixths */
    bool too_long;     /* a number was past WORKED_MAX_DIGITS, so there is no use in going on */
    const char
        *alias; /* with its number, stands for a state whose name would clutter an equation */
    bool *aliased;
} Solution;

/* Fails if `count` is past `limit`. `what` is a plural, such as "unknowns". */
bool solution_check_count(guint64 count, guint limit, const char *what, GError **error);

/* `unknowns` is the size of the largest system. `given` (or NULL) is further input. */
Solution *solution_new(const Chain *chain, size_t unknowns, const Values *given, GError **error);
void solution_free(Solution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solution, solution_free)

/* Hands over the Working, or fails if a number was too long. */
Working *solution_finish(Solution *solution, GError **error);

const char *solution_state(Solution *solution, State state);

/* Math such as "h(rain)". */
const char *solution_symbol(Solution *solution, const char *letter, State state);

/* Prose: "state a", or "{a, b, c}", cut short if it is long. */
const char *solution_list(Solution *solution, const State *states, size_t count);
const char *solution_set(Solution *solution, const bool *set);

/* Prose: "a, b, c", in full. */
const char *solution_order(Solution *solution, const State *states, size_t count);

typedef enum {
    AS_FRACTION,
    AS_CHAIN, /* an exact decimal if it has one and the chain is in decimals */
} NumberStyle;

const char *solution_number(Solution *solution, const fmpq *number, NumberStyle style);

/* Adds coefficient·factor to a sum, which starts as "0". A `factor` of NULL is 1. */
void solution_add_term(Solution *solution, const char **sum, const fmpq *coefficient,
                       const char *factor, NumberStyle style);

/* The same for two numbers. */
void solution_add_product(Solution *solution, const char **sum, const fmpq *coefficient,
                          const fmpq *factor, NumberStyle style);

/* Adds a matrix, as working_matrix() does. */
WorkingGrid *solution_matrix(Solution *solution, const char *name, const Matrix *matrix,
                             NumberStyle style);

/* A column of an answer. An entry that is infinite or undefined is shown so. */
typedef struct {
    const char *heading; /* prose */
    const Values *values;
} AnswerColumn;

/* A table with a row for each state; in a large chain, only for those that `chosen` flags. */
void solution_answer(Solution *solution, const bool *chosen, const AnswerColumn *columns,
                     size_t count, NumberStyle style);
