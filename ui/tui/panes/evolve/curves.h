/* The plot over time, on the screen and in a file. There must be a moment of the shown chain. */
#pragma once

#include "tui/panes/evolve/evolve.h"

void curves_paint(const Evolve *evolve, Area box);

bool curves_save(const Evolve *evolve, const char *path, GError **error);
