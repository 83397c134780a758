#include "chain/solve/linear/equations.h"

/* A sum together with what rounding has taken from it. */
typedef struct {
    double sum, rest;
} LongSum;

static void long_add(LongSum *total, double term)
{
    double sum = total->sum + term, taken = sum - total->sum;
    total->rest += (total->sum - (sum - taken)) + (term - taken);
    total->sum = sum;
}

/* Adds a·b, in units of 2^(256·scale). */
static void long_add_product(LongSum *total, Wide a, Wide b, int64_t scale)
{
    double product = a.digits * b.digits, rest = fma(a.digits, b.digits, -product);
    scale = a.scale + b.scale - scale;
    long_add(total, wide_to_double((Wide){product, scale}));
    total->rest += wide_to_double((Wide){rest, scale});
}

static void count_terms(Equations *equations, const Region *region)
{
    const Chain *chain = region->problem.chain;
    for (State i = 0; i < region->size; i++) {
        State state = region->states[i];
        LongSum leaving = {region->decay, 0};
        for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
            State j = region->index[chain->target[e]];
            if (j != i)
                long_add(&leaving, chain->probability[e]);
            if (j != i && j != NO_STATE)
                equations->start[equations->direction == BACKWARD ? i : j]++;
        }
        equations->diagonal[i] = leaving.sum + leaving.rest;
        equations->diagonal_rest[i] = leaving.rest - (equations->diagonal[i] - leaving.sum);
    }
    for (State i = 0; i < region->size; i++)
        equations->start[i + 1] += equations->start[i];
}

Equations *equations_new(const Region *region, Direction direction)
{
    const Chain *chain = region->problem.chain;
    Equations *equations = g_new(Equations, 1);
    *equations = (Equations){region->size,
                             direction,
                             g_new0(size_t, region->size + 1),
                             g_new(State, region->edges + 1),
                             g_new(double, region->edges + 1),
                             g_new(double, region->size + 1),
                             g_new(double, region->size + 1)};
    count_terms(equations, region);
    for (State i = region->size; i-- > 0;) {
        State state = region->states[i];
        for (size_t e = chain->row_start[state + 1]; e-- > chain->row_start[state];) {
            State j = region->index[chain->target[e]];
            if (j == i || j == NO_STATE)
                continue;
            size_t at = --equations->start[direction == BACKWARD ? i : j];
            equations->column[at] = direction == BACKWARD ? j : i;
            equations->weight[at] = chain->probability[e];
        }
    }
    return equations;
}

void equations_free(Equations *equations)
{
    if (!equations)
        return;
    g_free(equations->start);
    g_free(equations->column);
    g_free(equations->weight);
    g_free(equations->diagonal);
    g_free(equations->diagonal_rest);
    g_free(equations);
}

double equations_misfit(const Equations *equations, State i, const Wide *b, const Wide *x)
{
    Wide left = wide_times(x[i], equations->diagonal[i]);
    LongSum misfit = {0, 0};
    long_add_product(&misfit, b[i], WIDE_ONE, left.scale);
    long_add_product(&misfit, x[i], wide_from(-equations->diagonal[i]), left.scale);
    long_add_product(&misfit, x[i], wide_from(-equations->diagonal_rest[i]), left.scale);
    for (size_t e = equations->start[i]; e < equations->start[i + 1]; e++)
        long_add_product(&misfit, x[equations->column[e]], wide_from(equations->weight[e]),
                         left.scale);
    return (misfit.sum + misfit.rest) / left.digits;
}
