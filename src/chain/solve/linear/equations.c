#include "chain/solve/linear/equations.h"

#define MAX_PARTS 128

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

/* The BACKWARD equations, with the columns in no order. */
static void copy_steps(Equations *equations, const Region *region)
{
    const Chain *chain = region->problem.chain;
    size_t count = 0;
    for (State i = 0; i < region->size; i++) {
        State state = region->states[i];
        LongSum leaving = {region->decay, 0};
        for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
            State j = region->index[chain->target[e]];
            if (j != i)
                long_add(&leaving, chain->probability[e]);
            if (j != i && j != NO_STATE) {
                equations->column[count] = j;
                equations->weight[count++] = chain->probability[e];
            }
        }
        equations->start[i + 1] = count;
        equations->diagonal[i] = leaving.sum + leaving.rest;
        equations->diagonal_rest[i] = leaving.rest - (equations->diagonal[i] - leaving.sum);
    }
}

/* Turns to the other direction, which also sorts the columns. */
static void transpose(Equations *equations)
{
    g_autofree size_t *start = equations->start;
    g_autofree State *column = equations->column;
    g_autofree double *weight = equations->weight;
    size_t count = start[equations->size];
    equations->direction = equations->direction == FORWARD ? BACKWARD : FORWARD;
    equations->start = g_new0(size_t, equations->size + 1);
    equations->column = g_new(State, count + 1);
    equations->weight = g_new(double, count + 1);
    for (size_t e = 0; e < count; e++)
        equations->start[column[e]]++;
    for (State i = 0; i < equations->size; i++)
        equations->start[i + 1] += equations->start[i];
    for (State i = equations->size; i-- > 0;)
        for (size_t e = start[i]; e < start[i + 1]; e++) {
            size_t at = --equations->start[column[e]];
            equations->column[at] = i;
            equations->weight[at] = weight[e];
        }
}

static State leader_of(State *leader, State i)
{
    for (; leader[i] != i; i = leader[i])
        leader[i] = leader[leader[i]];
    return i;
}

static void find_parts(Equations *equations)
{
    State size = equations->size;
    g_autofree State *leader = g_new(State, size + 1), *sizes = g_new0(State, size + 1);
    for (State i = 0; i < size; i++)
        leader[i] = i;
    for (State i = 0; i < size; i++)
        for (size_t e = equations->start[i]; e < equations->start[i + 1]; e++) {
            State a = leader_of(leader, i), b = leader_of(leader, equations->column[e]);
            leader[MAX(a, b)] = MIN(a, b);
        }
    for (State i = 0; i < size; i++)
        sizes[leader[i] = leader_of(leader, i)]++;

    State *start = equations->part_start = g_new0(State, MAX_PARTS + 2);
    g_autofree State *part = g_new0(State, size + 1);
    equations->part_count = 1;
    for (State i = 0; i < size; i++) {
        part[i] = sizes[i] > size / MAX_PARTS ? equations->part_count++ : part[leader[i]];
        start[part[i]]++;
    }
    for (State p = 0; p < equations->part_count; p++)
        start[p + 1] += start[p];
    equations->by_part = g_new(State, size + 1);
    for (State i = size; i-- > 0;)
        equations->by_part[--start[part[i]]] = i;
}

Equations *equations_new(const Region *region, Direction direction)
{
    Equations *equations = g_new(Equations, 1);
    *equations = (Equations){.size = region->size,
                             .direction = BACKWARD,
                             .start = g_new0(size_t, region->size + 1),
                             .column = g_new0(State, region->edges + 1),
                             .weight = g_new0(double, region->edges + 1),
                             .diagonal = g_new(double, region->size + 1),
                             .diagonal_rest = g_new(double, region->size + 1)};
    copy_steps(equations, region);
    transpose(equations);
    if (direction == BACKWARD)
        transpose(equations);
    find_parts(equations);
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
    g_free(equations->part_start);
    g_free(equations->by_part);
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
