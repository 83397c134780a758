/* Reads the graph panel as a person would, from its painted characters alone. */
#pragma once

#include "base/number.h"
#include "tui/canvas.h"

typedef struct {
    int x, y, width, height;
    char name[96]; /* as far as it is shown, without its ellipsis */
    NumberText loop;
    bool selected;
} SeenBox;

typedef struct {
    guint from, to;    /* boxes */
    NumberText number; /* empty if it has none */
    bool two_way;
} SeenArrow;

typedef struct {
    GArray *boxes, *arrows;
    bool only_selected_wires, only_selected_numbers; /* what its footnote admits */
} Sight;

/* NULL if the panel shows no boxes and wires. It fails the test, with a picture, at any mark that
 * is loose or could be read in two ways. The caller frees it. */
Sight *sight_read(Canvas *canvas);
void sight_free(Sight *sight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sight, sight_free)

/* Fails the test with a picture of the canvas, unless it holds. */
void sight_require(Canvas *canvas, bool holds, const char *what);
