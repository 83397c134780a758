/* Several distributions side by side, each held as its difference from the stationary one. Stepping
 * that difference keeps the rounding small beside it, however close the two have come. */
#pragma once

#include "chain/run/dense.h"
#include "chain/solve/wide.h"

#define DEVIATION_LANES 8       /* what a sparse chain steps at once */
#define DEVIATION_MAX_LANES 128 /* and a dense one */

/* A chain turned round for gathering, and its stationary distribution. */
typedef struct DeviationRule DeviationRule;

/* Unless `nudge` is 0, it seeds moves of every number by a few times its possible rounding. */
DeviationRule *deviation_rule_new(const Chain *chain, const Wide *limit, guint64 nudge);
void deviation_rule_free(DeviationRule *rule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviationRule, deviation_rule_free)

/* How many lanes are best stepped together. */
size_t deviation_lanes(const Chain *chain);

/* The time that one step of one lane takes, as a number of edges. */
double deviation_step_cost(const Chain *chain);

typedef struct {
    const DeviationRule *rule;
    size_t width;  /* the lanes, and some spare ones of zeros */
    double *cells; /* a row of `width` for each state, times DENSE_UNIT */
    double *spare;
    double distance[DEVIATION_MAX_LANES]; /* in total variation */
} Deviation;

/* A lane for each of some states. The rule must outlive the result, which the caller frees. */
Deviation *deviation_from_states(const DeviationRule *rule, const State *states, size_t count);

/* The same with one lane, for a distribution. */
Deviation *deviation_from_start(const DeviationRule *rule, const Values *start);

void deviation_free(Deviation *deviation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deviation, deviation_free)

void deviation_step(Deviation *deviation);
