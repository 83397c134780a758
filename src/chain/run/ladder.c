#include "chain/run/ladder.h"

#define GAPS (DEVIATION_LANES - 1)

bool ladder_is(const Chain *chain)
{
    for (State i = 0; i < chain->size; i++) {
        size_t first = chain->row_start[i], end = chain->row_start[i + 1];
        gssize stay = chain_edge(chain, i, i);
        if (stay < 0 || chain->probability[stay] < 0.5 || chain->target[first] != i - (i > 0) ||
            chain->target[end - 1] != MIN(i + 1, chain->size - 1))
            return false;
    }
    return true;
}

/* The worst start is most often at an end, and its neighbour then bounds the rest. */
size_t ladder_choose_starts(Rungs rungs, State *starts)
{
    State low = rungs.low, high = rungs.high;
    State count = MIN(high - low + 1, DEVIATION_LANES);
    for (State k = 0; k < count; k++)
        starts[k] = low + k;
    if (count < DEVIATION_LANES)
        return count;
    for (State k = 2; k < GAPS; k++)
        starts[k] = low + 1 + (State)((guint64)(high - low - 2) * (k - 1) / (GAPS - 2));
    starts[GAPS] = high;
    return count;
}

/* The excess on an interval is that up to its top, which is largest from the lower start, less that
 * below its bottom, which is least from the higher. */
void ladder_bound_between(const Deviation *deviation, State size, double *bounds)
{
    double below[DEVIATION_LANES] = {0}, least[DEVIATION_LANES] = {0}, most[GAPS] = {0};
    for (State i = 0; i < size; i++) {
        const double *row = deviation->cells + (size_t)i * DEVIATION_LANES;
#pragma GCC unroll 8
        for (size_t k = 0; k < DEVIATION_LANES; k++) {
            least[k] = MIN(least[k], below[k]);
            below[k] += row[k];
        }
#pragma GCC unroll 8
        for (size_t k = 0; k < GAPS; k++)
            most[k] = MAX(most[k], below[k] - least[k + 1]);
    }
    for (size_t k = 0; k < GAPS; k++)
        bounds[k] = most[k] / DENSE_UNIT;
}
