/* The graph panel for a chain that boxes and wires cannot show whole: its map. */
#pragma once

#include "layout/portrait.h"
#include "tui/job.h"

typedef enum {
    SHOW_BEST,
    SHOW_MAP,
    SHOW_WIRES,
    SHOW_NEIGHBOURS,
} Showing;

typedef struct {
    Showing asked;
    Area area; /* where it was last painted */

    /* The colours stay while the next are on their way. */
    Portrait *portrait;
    Job *job;
    guint revision;
    bool is_ordered, hidden;
} MapPanel;

/* Also frees what it holds. */
void map_panel_forget(MapPanel *map);
