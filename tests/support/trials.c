#include "support/trials.h"

#include "base/random.h"
#include "chain/make/fit/drift.h"
#include "chain/make/fit/orders.h"

static unsigned move(const TrialChain *chain, unsigned from, Random *random)
{
    unsigned states = chain->states;
    double unit = random_unit(random);
    switch (chain->moves) {
    case MOVES_SKEWED:
        return (unsigned)(1 / (1 - unit * states / (states + 1))) - 1;
    case MOVES_SPARSE:
        return (unit < 0.8 ? from + 1 : unit < 0.95 ? 7 * from + 3 : from * from + 5) % states;
    case MOVES_RING:
        return (from + (unit < 0.5 ? 1 : states - 1)) % states;
    default:
        return (from + 1 + random_below(random, states - 1)) % states;
    }
}

static Sequences *simulate(const TrialChain *chain, Departure departure, Random *random)
{
    g_assert(chain->states > 1);
    Sequences *data = sequences_new();
    for (unsigned state = 0; state < chain->states; state++) {
        char name[16];
        vocabulary_add(data->vocabulary, name, (size_t)g_snprintf(name, sizeof name, "%u", state));
    }
    sequences_keep_moments(data);
    for (unsigned person = 0; person < chain->people; person++) {
        sequences_break(data);
        unsigned state = random_below(random, chain->states), before = state;
        for (unsigned time = 0; time <= chain->steps; time++) {
            sequences_append(data, TOKEN_FIRST + state, time, 1);
            double stay = chain->stay + (2 * time >= chain->steps ? departure.late_stay : 0);
            unsigned next = random_unit(random) < stay ? state : move(chain, state, random);
            if (before != state && random_unit(random) < departure.memory)
                next = before;
            before = state;
            state = next;
        }
    }
    return data;
}

Alarms trials_run(const TrialChain *chain, Departure departure, unsigned runs)
{
    Alarms alarms = {0};
    double share = 1.0 / runs;
    for (unsigned run = 0; run < runs; run++) {
        Random random = random_seeded(run, g_str_hash(chain->name));
        g_autoptr(Sequences) data = simulate(chain, departure, &random);
        g_autoptr(Drift) drift = drift_find(data, 1, NULL, NULL);
        alarms.changed += share * drift->changed;
        alarms.drift_small_p += share * (drift->test.p_value < SIGNIFICANCE);
        alarms.drift_enough += share * drift->test.enough_data;
        Orders orders;
        if (!orders_compare(data, 1, &orders, NULL, NULL) || orders.highest < 2)
            continue;
        alarms.higher_order += share * (orders.best > 1);
        alarms.order_small_p += share * (orders.scores[2].test.p_value < SIGNIFICANCE);
        alarms.order_enough += share * orders.scores[2].test.enough_data;
    }
    return alarms;
}
