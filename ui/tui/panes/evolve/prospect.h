/* One walker's long run. It ends in just one closed class, so the chain's time average, which mixes
 * the classes by their chances, is not what its shares approach. */
#pragma once

#include "chain/run/walker.h"
#include "chain/solve/stationary.h"

typedef struct {
    const Stationary *stationary;
    State count;    /* of the closed classes that the walker can still end in */
    bool *possible; /* for each closed class */
} Prospect;

/* Valid as long as `stationary`, which is that of the walker's chain. The caller frees it. */
Prospect *prospect_new(const Walker *walker, const Stationary *stationary);
void prospect_free(Prospect *prospect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prospect, prospect_free)

/* Whether the state is in one of those classes. */
bool prospect_includes(const Prospect *prospect, State state);

/* The share of its time that the walker will spend in the state, or NAN while that is open. */
double prospect_share(const Prospect *prospect, State state);

/* Why it is so, in a sentence or two. */
void prospect_explain(const Prospect *prospect, const Chain *chain, State state, GString *out);
