/* Where the states stand. It lasts through edits, so that only what the user touches moves. */
#pragma once

#include "layout/layout.h"
#include "tui/document.h"

typedef struct {
    Draft *draft; /* the one that the rest is about, or NULL */
    guint revision;
    bool edited; /* since the states were placed afresh */
    bool in_row; /* they stay in one row, or are not drawn */
    bool wide;

    Placement placement;
    bool placed[DIAGRAM_MAX_NODES];
} Arrangement;

/* All zero is a valid start, and this leads back to it. */
void arrangement_forget(Arrangement *arrangement);

/* Carries the places over to the document's present draft, unless that is another chain. */
void arrangement_follow(Arrangement *arrangement, const Document *document);

/* Lays out the diagram of the draft that was last followed, and remembers its places. `before` may
 * be NULL. The result is NULL if there is no room; else the caller frees it. */
GraphLayout *arrangement_lay_out(Arrangement *arrangement, const Diagram *diagram, Spot room,
                                 const GraphLayout *before);
