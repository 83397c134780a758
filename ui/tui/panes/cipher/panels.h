/* The parts of the Cipher pane. Each paints its own frame. */
#pragma once

#include "tui/panes/cipher/marks.h"

/* reading.c: the plaintext under the cipher. */

/* The height that all of it would take in a frame of that width, if that is at most `most`. */
int reading_height(Workbench *self, int width, int most);
void reading_paint(Workbench *self, Area area);

/* The start of the reading of one of the race's keys, on one row. */
void reading_paint_line(const Workbench *self, const GeneralKey *key, Area area, Style style);

/* key_strip.c */

int key_strip_height(const Workbench *self, int width);

/* In two rows fewer than its height it does without the frame. */
void key_strip_paint(Workbench *self, Area area);

/* kind_strip.c: the same for a keyword, an order of columns, or homophones. */

int kind_strip_height(const Workbench *self, int width);
void kind_strip_paint(const Workbench *self, Area area);

/* frequencies.c */

void frequencies_paint(const Workbench *self, Area area);

/* scores.c: the chains. */

void score_plot_paint(const Workbench *self, Area area);
void run_figures_paint(const Workbench *self, Area area);
void runners_paint(const Workbench *self, Area area);

/* With a row to spare, it also tells how far the run is. */
void ladder_paint(const Workbench *self, Area area);

/* why.c */

void why_paint(const Workbench *self, Area area);

/* verdict.c: what the search found. */

void verdict_paint(const Workbench *self, Area area);

/* status.c */

void status_append(const Workbench *self, GString *out);

/* heat_map.c */

/* Opens a view of the matrix at a pair such as "th", or for NULL at the commonest. */
bool heat_map_open(App *app, const PairMatrix *matrix, const char *source, const char *pair,
                   GError **error);
