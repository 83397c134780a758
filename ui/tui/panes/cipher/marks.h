/* How symbols, scores and proposals are shown in every part of the Cipher pane. */
#pragma once

#include "tui/panes/cipher/workbench.h"

/* Where a symbol was painted, in the canvas's coordinates. */
typedef struct {
    int x, y, width;
    guint symbol;
} SymbolTarget;

/* A symbol's name as the message writes it. The caller frees it. */
char *symbol_label(const Workbench *self, guint symbol);

/* How many symbols are commoner, or as common and earlier. */
guint symbol_rank(const Message *message, guint symbol);

/* Notes where a symbol is, for the mouse. */
void add_symbol_target(Workbench *self, Area cells, guint symbol);

/* How a part of the key or the reading is shown. */
Style mark_style(const Workbench *self, bool has_changed, bool is_wrong);

/* The same for the letter that a symbol has now. */
Style letter_style(const Workbench *self, guint symbol);

/* Whether the search left the symbol's letter open. */
bool is_unsettled(const Workbench *self, guint symbol);

/* A log-score, with a true minus sign. */
NumberText show_score(double score);

NumberText show_temperature(double temperature);

/* "pairs", "triples" and so on. */
const char *memory_name(guint memory);

/* A random number below 1, never rounded up to it. */
NumberText show_draw(double draw);

/* The last proposal of the chain on show, or NULL. */
const Proposal *last_proposal(const Workbench *self);
