/* The distribution, or the walker's visits, spread over the chain's map. There must be a shape from
 * evolve_map_shape(). */
#pragma once

#include "tui/panes/evolve/evolve.h"
#include "tui/widgets/map.h"

typedef struct {
    MapLayers layers;
    const double *compared; /* or NULL: what `marks` names, such as the limit */
    const char *marks;
    double *shares, *crowd; /* owned, for the layers */
} Spread;

/* Valid until the pane changes. The caller clears it. */
Spread spread_gather(const Evolve *evolve);
void spread_clear(Spread *spread);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spread, spread_clear)

/* What the values are. */
void spread_append_title(const Evolve *evolve, bool briefly, GString *out);

void spread_paint(Evolve *evolve, Area box);

/* The state last painted at x and y of the pane, or NO_STATE. */
State spread_state_at(const Evolve *evolve, int x, int y);
