/* Whether the early and the late half of the data come from the same chain. */
#pragma once

#include "base/progress.h"
#include "chain/make/fit/sequences.h"
#include "chain/make/fit/statistics.h"

#define DRIFT_SIGNIFICANCE 0.05

typedef struct {
    ChiSquare test; /* a table for each state: the half against the next symbol */
    bool changed;   /* the test is sound and its p-value is below DRIFT_SIGNIFICANCE */

    /* The step whose chance differs most surely between the halves; NULL names if none differs. */
    char *from, *to;
    double early, late;
} Drift;

Drift *drift_find(const Sequences *sequences, unsigned order, Progress *progress, GError **error);
void drift_free(Drift *drift);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drift, drift_free)

/* The conclusion, as a sentence or two. The caller frees it. */
char *drift_verdict(const Drift *drift);
