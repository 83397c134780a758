/* The numbers that colour a chain's map when no others were asked for. */
#pragma once

#include "chain/solve/long_run.h"
#include "layout/shape.h"

typedef struct {
    char *caption;
    Values *values;
    bool chances;
} Portrait;

/* The long run; or the mean steps to the end where most states are left for good; or the fewest
 * steps from the start where the long run is even, or is NULL. The caller frees it. */
Portrait *portrait_find(const Chain *chain, const Values *start, const Values *long_run,
                        ShapeKind kind, Progress *progress, GError **error);

void portrait_free(Portrait *portrait);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Portrait, portrait_free)
