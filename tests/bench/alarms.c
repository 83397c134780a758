/* Usage: alarms [RUNS]. Prints how often the tests of order and drift raise an alarm: on fixed
 * chains of order 1, where it should be at most 5 %, and on data that drifts or remembers. */
#include "support/trials.h"

#include <stdio.h>
#include <stdlib.h>

#define USUAL_RUNS 500

static const struct {
    TrialChain chain;
    Departure real;
} cases[] = {
    {{"even", MOVES_EVEN, 3, 0.4, 1, 1000}, {0.2, 0.2}},
    {{"short", MOVES_EVEN, 3, 0.4, 1, 60}, {0.5, 0.6}},
    {{"sticky", MOVES_EVEN, 2, 0.98, 1, 500}, {-0.1, 0.4}},
    {{"sticky", MOVES_EVEN, 4, 0.98, 1, 500}, {-0.15, 0.5}},
    {{"sticky", MOVES_EVEN, 4, 0.995, 1, 5000}, {-0.02, 0.3}},
    {{"sticky, many states", MOVES_EVEN, 100, 0.95, 1, 5000}, {-0.15, 0.3}},
    {{"sticky, sparse", MOVES_SPARSE, 200, 0.9, 1, 5000}, {-0.15, 0.2}},
    {{"rare states", MOVES_SKEWED, 12, 0.2, 1, 500}, {0.4, 0.4}},
    {{"rare states, sticky", MOVES_SKEWED, 30, 0.9, 1, 2000}, {-0.2, 0.4}},
    {{"many states", MOVES_EVEN, 50, 0.02, 1, 1000}, {0.4, 0.3}},
    {{"many states, sparse", MOVES_SPARSE, 200, 0, 1, 2000}, {0.1, 0.1}},
    {{"ring", MOVES_RING, 200, 0, 1, 2000}, {0.1, 0.3}},
    {{"short panel", MOVES_EVEN, 4, 0.7, 30, 2}, {-0.6, 0.8}},
    {{"short panel, sticky", MOVES_EVEN, 5, 0.97, 200, 4}, {-0.1, 0.4}},
    {{"short panel, rare states", MOVES_SKEWED, 20, 0.6, 300, 4}, {-0.3, 0.3}},
    {{"panel, many states", MOVES_SPARSE, 100, 0.9, 200, 12}, {-0.15, 0.3}},
    {{"long panel, sticky", MOVES_EVEN, 50, 0.98, 20, 300}, {-0.06, 0.3}},
};

static void print_opening(const TrialChain *chain)
{
    printf("| %s | %u | %g | %u × %u |", chain->name, chain->states, chain->stay, chain->people,
           chain->steps);
}

int main(int argc, char **argv)
{
    unsigned runs = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : USUAL_RUNS;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("False alarms, in per cent of %u runs:\n\n"
           "| chain | states | stays | steps | changed | its p < 0.05 | enough data "
           "| best order > 1 | order 2's p < 0.05 | enough data |\n"
           "|---|---|---|---|---|---|---|---|---|---|\n",
           runs);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Alarms seen = trials_run(&cases[i].chain, (Departure){0}, runs);
        print_opening(&cases[i].chain);
        printf(" %.1f | %.1f | %.0f | %.1f | %.1f | %.0f |\n", 100 * seen.changed,
               100 * seen.drift_small_p, 100 * seen.drift_enough, 100 * seen.higher_order,
               100 * seen.order_small_p, 100 * seen.order_enough);
    }
    runs = MAX(runs / 5, 1);
    printf("\nPower, in per cent of %u runs:\n\n"
           "| chain | states | stays | steps | later stays | changed | goes back | best order > 1 "
           "| order 2's p < 0.05 | memory taken for change |\n"
           "|---|---|---|---|---|---|---|---|---|---|\n",
           runs);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TrialChain *chain = &cases[i].chain;
        Departure real = cases[i].real;
        Alarms drifting = trials_run(chain, (Departure){.late_stay = real.late_stay}, runs);
        Alarms recalling = trials_run(chain, (Departure){.memory = real.memory}, runs);
        print_opening(chain);
        printf(" %g | %.0f | %g | %.0f | %.0f | %.0f |\n", chain->stay + real.late_stay,
               100 * drifting.changed, real.memory, 100 * recalling.higher_order,
               100 * recalling.order_small_p, 100 * recalling.changed);
    }
    return 0;
}
