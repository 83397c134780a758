/* Runs the tests of order and drift on data from chains whose truth is known. */
#pragma once

#include <glib.h>

typedef enum {
    MOVES_EVEN,   /* to any other state */
    MOVES_SKEWED, /* to the kth state with a chance that falls as 1/k², so that most are rare */
    MOVES_SPARSE, /* to one of three, with chances 0.8, 0.15 and 0.05 */
    MOVES_RING,   /* to a neighbour */
} Moves;

typedef struct {
    const char *name;
    Moves moves;
    unsigned states;
    double stay;
    unsigned people, steps; /* several people are a panel, whose moments are the steps */
} TrialChain;

/* How the data departs from that chain. */
typedef struct {
    double late_stay; /* is added to the chance of staying in the second half of the time */
    double memory;    /* the chance of going straight back after a move */
} Departure;

/* Shares of the runs. */
typedef struct {
    double changed, drift_small_p, drift_enough;
    double higher_order, order_small_p, order_enough; /* above 1; the test is order 2's */
} Alarms;

Alarms trials_run(const TrialChain *chain, Departure departure, unsigned runs);
