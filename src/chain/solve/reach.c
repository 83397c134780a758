#include "chain/solve/reach.h"

/* Marks every state with a path to a marked one that stays out of `barred`. */
static void mark_upstream(const Chain *chain, bool *marked, const bool *barred)
{
    /* One look ahead settles most of a dense chain, and leaves few edges to turn round. */
    g_autofree State *open = g_new(State, chain->size), *queue = g_new(State, chain->size);
    g_autofree size_t *start = g_new0(size_t, chain->size + 1);
    State open_count = 0, tail = 0;
    for (State i = 0; i < chain->size; i++) {
        size_t e = chain->row_start[i], end = chain->row_start[i + 1];
        for (; e < end && !marked[i] && !barred[i]; e++)
            marked[i] = marked[chain->target[e]];
        if (marked[i]) {
            queue[tail++] = i;
        } else if (!barred[i]) {
            open[open_count++] = i;
            for (e = chain->row_start[i]; e < end; e++)
                start[chain->target[e]]++;
        }
    }
    for (State i = 0; i < chain->size; i++)
        start[i + 1] += start[i];
    g_autofree State *source = g_new0(State, start[chain->size] + 1);
    for (State k = 0; k < open_count; k++)
        for (size_t e = chain->row_start[open[k]]; e < chain->row_start[open[k] + 1]; e++)
            source[--start[chain->target[e]]] = open[k];

    for (State head = 0; head < tail; head++)
        for (size_t e = start[queue[head]]; e < start[queue[head] + 1]; e++)
            if (!marked[source[e]]) {
                marked[source[e]] = true;
                queue[tail++] = source[e];
            }
}

Reach reach_find(const Chain *chain, const bool *target, const bool *avoid)
{
    g_autofree bool *may_hit = g_memdup2(target, chain->size * sizeof(bool));
    g_autofree bool *may_miss = g_new(bool, chain->size);
    mark_upstream(chain, may_hit, avoid ? avoid : target);
    bool any_miss = false;
    for (State i = 0; i < chain->size; i++) {
        may_miss[i] = !may_hit[i];
        any_miss |= may_miss[i];
    }
    if (any_miss)
        mark_upstream(chain, may_miss, target);

    Reach reach = {g_new(bool, chain->size), g_new(bool, chain->size)};
    for (State i = 0; i < chain->size; i++) {
        reach.surely[i] = !may_miss[i] && !target[i];
        reach.maybe[i] = may_hit[i] && may_miss[i];
    }
    return reach;
}

void reach_clear(Reach *reach)
{
    g_clear_pointer(&reach->surely, g_free);
    g_clear_pointer(&reach->maybe, g_free);
}

bool *reach_possible(const Chain *chain, const bool *target, const bool *avoid)
{
    bool *possible = g_memdup2(target, chain->size * sizeof(bool));
    mark_upstream(chain, possible, avoid ? avoid : target);
    for (State i = 0; i < chain->size; i++)
        possible[i] &= !target[i];
    return possible;
}

bool reach_check_apart(const Chain *chain, const bool *target, const bool *avoid, GError **error)
{
    for (State i = 0; avoid && i < chain->size; i++)
        if (target[i] && avoid[i])
            return fail(error, ERROR_USAGE,
                        "\"%s\" is both a target and a state to avoid. Take it out of one list.",
                        chain->names[i]);
    return true;
}
