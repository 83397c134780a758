/* Whether the early and the late half of the data come from the same chain. */
#pragma once

#include "chain/make/fit/contingency.h"
#include "chain/make/fit/sequences.h"

#define DRIFT_NAMED_STEPS 2

typedef struct {
    char *from, *to;    /* NULL where there is no step to name */
    double early, late; /* its chances */
    double strength;    /* the likelihood-ratio statistic of that difference */
} DriftedStep;

typedef struct {
    unsigned order;
    ChiSquare test; /* a table for each state: the half against the next symbol */
    bool changed;   /* there is enough data, and the p-value is below SIGNIFICANCE */
    DriftedStep steps[DRIFT_NAMED_STEPS]; /* those that differ most surely, at most one a state */
} Drift;

/* Halves the time: by the data's moments, or else by the order of its tokens. Sequences with
 * repeats and no moments all start at once. Too low an order would take memory for change, so the
 * test is at the order that the data supports if that is above `fitted`. The caller frees it. */
Drift *drift_find(const Sequences *sequences, unsigned fitted, Progress *progress, GError **error);
void drift_free(Drift *drift);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drift, drift_free)

/* The conclusion, as a sentence or two. The caller frees it. */
char *drift_verdict(const Drift *drift);
