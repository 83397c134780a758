#include "chain/run/inflows.h"

Inflows inflows_find(const Chain *chain)
{
    size_t edges = chain_edge_count(chain), *first = g_new0(size_t, chain->size + 2);
    Inflows inflows = {first, g_new(State, edges), g_new(double, edges)};
    for (size_t e = 0; e < edges; e++)
        first[chain->target[e] + 2]++;
    for (State state = 0; state < chain->size; state++)
        first[state + 2] += first[state + 1];
    for (State from = 0; from < chain->size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
            size_t place = first[chain->target[e] + 1]++;
            inflows.source[place] = from;
            inflows.probability[place] = chain->probability[e];
        }
    return inflows;
}

void inflows_clear(Inflows *inflows)
{
    g_free(inflows->first);
    g_free(inflows->source);
    g_free(inflows->probability);
}
