/* The one way in to the solvers: the equations of a set of states that the chain is sure to leave,
 * solved in fractions, by elimination or by iteration, whichever suits. */
#pragma once

#include "chain/solve/linear/vector.h"

#define MAX_ELIMINATION_CELLS ((size_t)500000000)
#define MAX_ELIMINATION_OPERATIONS 1e13

typedef struct System System;

/* `inside` has a flag for each state. The work is left to the first solution. */
System *system_new(const Problem *problem, const bool *inside);
void system_free(System *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(System, system_free)

/* Before the first solution: the left sides below become (1 + decay)·x[i]. */
void system_set_decay(System *system, const fmpq_t decay);

/* Entries of x outside the set are given and stay. Those inside hold some b before, and after obey
 *     x[i] = b[i] + sum of A(i, j)·x[j]   (BACKWARD), or
 *     x[i] = b[i] + sum of x[j]·A(j, i)   (FORWARD),
 * over all states j. In doubles no entry may be negative. */
bool system_solve(System *system, Direction direction, Vector *x, GError **error);

/* Work that takes a whole inverse is exact unasked only up to this many states. */
#define MAX_AUTO_EXACT_INVERSE 60

static inline Arithmetic arithmetic_for_inverse(Arithmetic arithmetic, State size)
{
    bool slow = arithmetic == ARITHMETIC_AUTO && size > MAX_AUTO_EXACT_INVERSE;
    return slow ? ARITHMETIC_FLOAT : arithmetic;
}

/* Before the first solution: chooses a method that suits `count` right-hand sides. */
bool system_expect_columns(System *system, size_t count, GError **error);

typedef void ColumnReceiver(State column, const Vector *x, void *data);

/* Solves BACKWARD for `count` vectors, much faster than one by one. Each starts as 1 at the states
 * whose `column_of` names it and 0 elsewhere. */
bool system_solve_columns(System *system, const State *column_of, State count,
                          ColumnReceiver *receive, void *data, GError **error);

/* Sets x, which is 0, inside the set to the mean visits to each state from itself. `column_of`
 * gives each of them one of `count` columns, which it may share with states that it cannot reach.
 */
bool system_solve_diagonal(System *system, const State *column_of, State count, Vector *x,
                           GError **error);
