/* The states whose names hold what has been typed, and a choice among them. */
#pragma once

#include "chain/draft.h"
#include "tui/canvas.h"

typedef struct {
    GArray *matches; /* of State; a whole name comes first */
    bool offers_new; /* a first row stands for a new state of the typed name */
    size_t chosen, first;
} Picker;

void picker_init(Picker *picker);
void picker_clear(Picker *picker);

/* Ignores case. With `may_add`, a name that no state has is offered as a new one. */
void picker_search(Picker *picker, const Draft *draft, const char *text, bool may_add);

/* Goes round at the ends. */
void picker_move(Picker *picker, int step);

/* NO_STATE for the new state, or if nothing matches. */
State picker_choice(const Picker *picker);

void picker_paint(Picker *picker, Area area, const Draft *draft, const char *text);
