#include "chain/solve/balance.h"

static void weigh_class(const Problem *problem, const StateClass *class, Vector *weights,
                        State *queue, bool *seen)
{
    const Chain *chain = problem->chain;
    g_autoptr(Vector) work = vector_new(2, problem->fractions);
    vector_set_integer(work, 0, 1);
    State tail = 0, root = queue[tail++] = class->states[0];
    vector_set_integer(weights, root, 1);
    seen[root] = true;
    for (State head = 0; tail < class->size; head++) {
        State i = queue[head];
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
            State j = chain->target[e];
            if (seen[j])
                continue;
            gssize back = chain_edge(chain, j, i);
            if (back < 0)
                return;
            vector_set_integer(work, 1, 0);
            vector_add_flow(work, 1, work, 0, problem, (size_t)back);
            vector_add_flow(weights, j, weights, i, problem, e);
            vector_divide(weights, j, work, 1);
            seen[j] = true;
            queue[tail++] = j;
        }
    }
}

Vector *balance_weights(const Problem *problem, const Classes *classes)
{
    Vector *weights = vector_for_states(problem);
    g_autofree State *queue = g_new0(State, problem->chain->size);
    g_autofree bool *seen = g_new0(bool, problem->chain->size);
    for (State c = 0; c < classes->closed_count; c++)
        weigh_class(problem, closed_class(classes, c), weights, queue, seen);
    return weights;
}

/* `cursor` walks along each row as the states that it leads to come up in rising order. */
static bool class_is_balanced(const Problem *problem, const StateClass *class,
                              const Vector *weights, double slack, size_t *cursor)
{
    const Chain *chain = problem->chain;
    g_autoptr(Vector) flows = vector_new(2, problem->fractions);
    for (State k = 0; k < class->size; k++) {
        State i = class->states[k];
        if (vector_sign(weights, i) == 0)
            return false;
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
            State j = chain->target[e];
            size_t back = cursor[j]++;
            if (back == chain->row_start[j + 1] || chain->target[back] != i)
                return false;
            if (j <= i)
                continue;
            vector_set_integer(flows, 0, 0);
            vector_set_integer(flows, 1, 0);
            vector_add_flow(flows, 0, weights, i, problem, e);
            vector_add_flow(flows, 1, weights, j, problem, back);
            if (!vector_agree(flows, 1, 0, slack))
                return false;
        }
    }
    return true;
}

bool *balance_holds(const Problem *problem, const Classes *classes, const Vector *weights,
                    double slack)
{
    const Chain *chain = problem->chain;
    g_autofree size_t *cursor = g_memdup2(chain->row_start, chain->size * sizeof(size_t));
    bool *holds = g_new(bool, classes->closed_count);
    for (State c = 0; c < classes->closed_count; c++)
        holds[c] = class_is_balanced(problem, closed_class(classes, c), weights, slack, cursor);
    return holds;
}
