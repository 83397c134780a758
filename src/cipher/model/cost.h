/* A cost is minus the logarithm of a probability, in fixed point. Costs add, and their sums are the
 * same on every machine and in any order. */
#pragma once

#include <glib.h>
#include <math.h>

typedef gint32 Cost;

#define COST_PER_NAT 12
#define NATS(nats) ((Cost)((nats)*COST_PER_NAT))
#define COST_INFINITE (G_MAXINT32 / 2)

static inline Cost cost_of(double probability)
{
    return (Cost)(0.5 - log(probability) * COST_PER_NAT);
}

/* The same in a byte, which reaches down to 6e-10. */
static inline guint8 byte_cost_of(float probability)
{
    return probability < 6e-10F ? G_MAXUINT8 : (guint8)(0.5F - logf(probability) * COST_PER_NAT);
}

static inline double cost_probability(double cost)
{
    return exp(-cost / COST_PER_NAT);
}
