#include "chain/fewest_steps.h"

#include <math.h>

Values *fewest_steps_from(const Chain *chain, const State *sources, size_t count)
{
    Values *steps = values_new(chain->size, false);
    g_autofree State *queue = g_new(State, chain->size + count);
    for (State state = 0; state < chain->size; state++)
        steps->real[state] = INFINITY;
    for (size_t i = 0; i < count; i++)
        steps->real[queue[i] = sources[i]] = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t e = chain->row_start[queue[i]]; e < chain->row_start[queue[i] + 1]; e++)
            if (isinf(steps->real[chain->target[e]]))
                steps->real[queue[count++] = chain->target[e]] = steps->real[queue[i]] + 1;
    return steps;
}
