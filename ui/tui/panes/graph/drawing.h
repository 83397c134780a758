/* What the graph panel works out from the draft, kept until that or the panel's size changes. */
#pragma once

#include "tui/panes/graph/arrangement.h"

typedef struct KnownFault KnownFault;

typedef struct {
    int width, height;
    guint revision;
    bool current;
    Arrangement arrangement;

    Diagram *diagram;
    GraphLayout *layout; /* NULL if the chain does not fit, and its neighbourhood is shown */
    size_t label_width;

    KnownFault *faults;
    State sources_of;
    guint sources_revision;
    GArray *sources;
} Drawing;

/* For a projected terminal, until it is painted. */
void drawing_init(Drawing *drawing);
void drawing_clear(Drawing *drawing);

/* The next layout owes nothing to the last. */
void drawing_forget(Drawing *drawing);

void drawing_resize(Drawing *drawing, int width, int height);

/* Whether it is a line that wants the pane's whole width. Edits leave that as it is. */
bool drawing_is_wide(Drawing *drawing, const Document *document);

/* NULL if there is none. */
const GraphLayout *drawing_layout(Drawing *drawing, const Document *document);

/* The other states that lead to `state`, rising. Valid until the next call. */
const GArray *drawing_sources(Drawing *drawing, const Document *document, State state);

/* "Σ 1.2" for an impossible row, else an empty text. */
NumberText drawing_fault(const Drawing *drawing, const Document *document, State from);

/* Whether it is starred, and the other numbers of its row pass 1. It then shows no number. */
static inline bool is_overdrawn(Cell cell)
{
    return cell.starred && cell.value < 0;
}

/* The state's self-loop as a label; empty if it has none. */
NumberText drawing_loop(const Drawing *drawing, const Draft *draft, State state);
