/* What the graph of a chain alone decides: communicating classes, their periods and their order. */
#pragma once

#include "chain/chain.h"

typedef struct {
    const State *states; /* rising */
    State size;
    State period; /* 0 if no path returns */
    bool closed;
    State closed_index; /* its place among the closed classes, or NO_STATE */
} StateClass;

typedef struct {
    State state_count;
    State count, closed_count;
    StateClass *all; /* in order of their first state */
    State *closed;   /* indices into `all` */

    /* For each state. */
    State *class_of; /* an index into `all` */
    State *phase;    /* its cyclic class: a step within a class adds 1, modulo the period */

    /* The canonical order of the states: transient classes first, each before those that it leads
     * to, then the closed ones. */
    State *canonical;
    State transient_count; /* of states */
} Classes;

/* Takes time in proportion to the edges. */
Classes *classes_find(const Chain *chain);
void classes_free(Classes *classes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Classes, classes_free)

static inline const StateClass *class_of_state(const Classes *classes, State state)
{
    return &classes->all[classes->class_of[state]];
}

static inline const StateClass *closed_class(const Classes *classes, State closed_index)
{
    return &classes->all[classes->closed[closed_index]];
}

/* A flag for each state: whether its class is closed, or else whether it is transient. The caller
 * frees them. */
bool *classes_flag(const Classes *classes, bool closed);

/* "{a, b, c}", cut short when it is long; a lone state is just its name. The caller frees it. */
char *class_describe(const Chain *chain, const StateClass *class);
