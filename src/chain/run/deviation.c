#include "chain/run/deviation.h"

#include "base/random.h"
#include "chain/run/inflows.h"

#include <cblas.h>

#define NUDGE 0x1p-50
#define PRODUCT_TERMS_PER_EDGE 8 /* what BLAS gets through in the same time */

typedef double LanePair __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));
typedef gint64 PairMask __attribute__((vector_size(2 * sizeof(double))));

#define PAIRS (DEVIATION_LANES / 2)

struct DeviationRule {
    State size;
    State heaviest; /* takes up what rounding adds to a lane's sum, which would never decay */
    double *limit;  /* times DENSE_UNIT */

    double *matrix;  /* of a dense chain, turned round */
    Inflows inflows; /* of a sparse one */
};

static bool is_dense(const Chain *chain)
{
    double cells = (double)chain->size * chain->size;
    return chain->size > 4 * DEVIATION_LANES && cells <= DENSE_MAX_CELLS &&
           cells < PRODUCT_TERMS_PER_EDGE * (double)chain_edge_count(chain);
}

size_t deviation_lanes(const Chain *chain)
{
    return is_dense(chain) ? DEVIATION_MAX_LANES : DEVIATION_LANES;
}

double deviation_step_cost(const Chain *chain)
{
    double size = chain->size, edges = (double)chain_edge_count(chain);
    return 2 * size + (is_dense(chain) ? size * size / PRODUCT_TERMS_PER_EDGE : edges);
}

static double nudged(double value, double reach, Random *random)
{
    return value + value * reach * (2 * random_unit(random) - 1);
}

DeviationRule *deviation_rule_new(const Chain *chain, const Wide *limit, guint64 nudge)
{
    DeviationRule *rule = g_new0(DeviationRule, 1);
    Random random = random_seeded(nudge, 0);
    double reach = nudge ? NUDGE : 0;
    size_t size = rule->size = chain->size;
    rule->limit = g_new(double, size);
    for (State i = 0; i < size; i++) {
        double share = wide_to_double(wide_times(limit[i], DENSE_UNIT));
        rule->limit[i] = nudged(share, reach * sqrt(chain->size), &random);
        if (wide_less(limit[rule->heaviest], limit[i]))
            rule->heaviest = i;
    }
    if (!is_dense(chain)) {
        rule->inflows = inflows_find(chain);
        for (size_t a = 0; a < chain_edge_count(chain); a++)
            rule->inflows.probability[a] = nudged(rule->inflows.probability[a], reach, &random);
        return rule;
    }
    rule->matrix = g_new0(double, size *size);
    for (State from = 0; from < size; from++)
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
            rule->matrix[chain->target[e] * size + from] =
                nudged(chain->probability[e], reach, &random);
    return rule;
}

void deviation_rule_free(DeviationRule *rule)
{
    if (!rule)
        return;
    g_free(rule->limit);
    g_free(rule->matrix);
    inflows_clear(&rule->inflows);
    g_free(rule);
}

static inline LanePair magnitude(LanePair pair)
{
    return (LanePair)((PairMask)pair & G_MAXINT64);
}

/* Brings `pairs` pairs of lanes, from the lane `first`, back to sum 0, and measures them. */
G_ALWAYS_INLINE static inline void balance_lanes(Deviation *deviation, size_t first, size_t pairs)
{
    const DeviationRule *rule = deviation->rule;
    size_t width = deviation->width;
    LanePair sum[PAIRS] = {0}, size[PAIRS] = {0};
    LanePair *heaviest = (LanePair *)(deviation->cells + rule->heaviest * width + first);
    memset(heaviest, 0, pairs * sizeof *heaviest);
    double *row = deviation->cells + first, *end = row + rule->size * width;
    for (; row < end; row += width)
#pragma GCC unroll 4
        for (size_t k = 0; k < pairs; k++) {
            LanePair *cell = (LanePair *)row + k, own = magnitude(*cell);
            sum[k] += *cell;
            size[k] += own;
            *cell = (LanePair)((PairMask)*cell & (own >= DENSE_NEGLIGIBLE));
        }
    for (size_t k = 0; k < pairs; k++) {
        heaviest[k] = -sum[k];
        *(LanePair *)(deviation->distance + first + 2 * k) =
            (size[k] + magnitude(sum[k])) / (2 * DENSE_UNIT);
    }
}

static void balance(Deviation *deviation)
{
    if (deviation->width == 2)
        balance_lanes(deviation, 0, 1);
    else
        for (size_t first = 0; first < deviation->width; first += DEVIATION_LANES)
            balance_lanes(deviation, first, PAIRS);
}

/* With the stationary distribution taken from each of `count` lanes of zeros. */
static Deviation *deviation_new(const DeviationRule *rule, size_t count)
{
    Deviation *deviation = g_new0(Deviation, 1);
    size_t blocks = (count + DEVIATION_LANES - 1) / DEVIATION_LANES;
    size_t width = deviation->width = count <= 2 ? 2 : blocks * DEVIATION_LANES;
    deviation->rule = rule;
    deviation->cells = g_new0(double, rule->size *width);
    deviation->spare = g_new0(double, rule->size *width);
    for (State i = 0; i < rule->size; i++)
        for (size_t lane = 0; lane < count; lane++)
            deviation->cells[i * width + lane] = -rule->limit[i];
    return deviation;
}

Deviation *deviation_from_states(const DeviationRule *rule, const State *states, size_t count)
{
    Deviation *deviation = deviation_new(rule, count);
    for (size_t lane = 0; lane < count; lane++)
        deviation->cells[states[lane] * deviation->width + lane] += DENSE_UNIT;
    balance(deviation);
    return deviation;
}

Deviation *deviation_from_start(const DeviationRule *rule, const Values *start)
{
    Deviation *deviation = deviation_new(rule, 1);
    for (State i = 0; i < rule->size; i++)
        deviation->cells[i * deviation->width] += start->real[i] * DENSE_UNIT;
    balance(deviation);
    return deviation;
}

void deviation_free(Deviation *deviation)
{
    if (!deviation)
        return;
    g_free(deviation->cells);
    g_free(deviation->spare);
    g_free(deviation);
}

G_ALWAYS_INLINE static inline void gather(const DeviationRule *rule, const LanePair *now,
                                          LanePair *restrict next, size_t pairs)
{
    Inflows into = rule->inflows;
    size_t e = 0;
    for (State to = 0; to < rule->size; to++) {
        LanePair sum[PAIRS] = {0};
        for (size_t end = into.first[to + 1]; e < end; e++) {
#pragma GCC unroll 4
            for (size_t k = 0; k < pairs; k++)
                sum[k] += now[into.source[e] * pairs + k] * into.probability[e];
        }
#pragma GCC unroll 4
        for (size_t k = 0; k < pairs; k++)
            next[to * pairs + k] = sum[k];
    }
}

void deviation_step(Deviation *deviation)
{
    const DeviationRule *rule = deviation->rule;
    double *now = deviation->cells, *next = deviation->spare;
    int size = (int)rule->size, width = (int)deviation->width;
    if (rule->matrix)
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, size, width, size, 1, rule->matrix,
                    size, now, width, 0, next, width);
    else if (width == 2)
        gather(rule, (LanePair *)now, (LanePair *)next, 1);
    else
        gather(rule, (LanePair *)now, (LanePair *)next, PAIRS);
    deviation->cells = next;
    deviation->spare = now;
    balance(deviation);
}
