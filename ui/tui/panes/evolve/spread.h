/* The distribution, or the walker's visits, spread over the chain's map. There must be a shape from
 * evolve_map_shape(). */
#pragma once

#include "tui/panes/evolve/evolve.h"

void spread_paint(Evolve *evolve, Area box);
