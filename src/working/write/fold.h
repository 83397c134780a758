/* Fitting equations and grids between the margins, however a writer measures them. */
#pragma once

#include "working/parts.h"

typedef struct {
    const Working *working;
    int width;
    int column_gap;

    /* The width of math, or of prose. */
    int (*measure)(const Working *working, const char *notation, bool math);
} Margins;

typedef struct {
    const char *left; /* empty after an equation's first line */
    bool equals;      /* else the line goes on with the side above, and is indented */
    char *right;
} FoldedLine;

/* FoldedLines, which the caller unrefs. An equation that does not fit on one line gets a line for
 * each side, and a side that does not fit is broken before a sign. Failing that, a wide
 * left side goes on a line of its own. */
GArray *fold_equations(const Margins *margins, const WorkingPart *equations);

int fold_column_width(const Margins *margins, const WorkingPart *grid, size_t column);

/* The end of the run of columns from `first` that fits beside the matrix's name or the table's
 * first column. It has at least one. */
size_t fold_columns(const Margins *margins, const WorkingPart *grid, size_t first);

/* Says which columns a piece of a matrix has; NULL if it has them all. The caller frees it. */
char *fold_caption(const WorkingPart *matrix, size_t first, size_t end);
