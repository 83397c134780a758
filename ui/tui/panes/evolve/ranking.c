#include "tui/panes/evolve/ranking.h"

static bool precedes(const double *values, State one, State other, int direction)
{
    State a = direction > 0 ? one : other, b = direction > 0 ? other : one;
    return values[a] > values[b] || (values[a] == values[b] && a < b);
}

State ranking_place(Ranking ranking, State state)
{
    State place = 0;
    for (State other = 0; other < ranking.size; other++)
        place += precedes(ranking.values, other, state, 1);
    return place;
}

size_t ranking_list(Ranking ranking, State from, int direction, State *states, size_t most)
{
    const double *values = ranking.values;
    size_t count = 0;
    for (State i = 0; i < ranking.size && most > 0; i++) {
        State state = direction > 0 ? i : ranking.size - 1 - i;
        if ((count == most && !precedes(values, state, states[most - 1], direction)) ||
            (from != NO_STATE && !precedes(values, from, state, direction)))
            continue;
        size_t at = count < most ? count++ : most - 1;
        for (; at > 0 && precedes(values, state, states[at - 1], direction); at--)
            states[at] = states[at - 1];
        states[at] = state;
    }
    return count;
}
