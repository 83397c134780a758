/* The plot over time. There must be a moment of the shown chain. */
#pragma once

#include "tui/panes/evolve/evolve.h"

void curves_paint(const Evolve *evolve, Area box);
