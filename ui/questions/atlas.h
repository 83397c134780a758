/* Where an answer's numbers lie on the chain's map. */
#pragma once

#include "finding/finding.h"
#include "layout/shape.h"

#define NO_ROW UINT32_MAX

/* A table whose rows are states, in any order. It may leave up to half of them out. */
typedef struct {
    const FindingTable *table;
    State *state_of_row;
    guint32 *row_of_state;
} Plate;

typedef struct {
    const Draft *draft;
    Shape *shape;
    GArray *plates;
} Atlas;

/* The draft and the finding must outlive it. The caller frees it. */
Atlas *atlas_new(const Draft *draft, const Finding *finding);
void atlas_free(Atlas *atlas);

/* NULL if the table's rows are not states. */
const Plate *atlas_plate(const Atlas *atlas, const FindingTable *table);

/* A column's number for each state, NAN where it has none; NULL if hardly any is finite.
 * *chances is for heat_scale(). The caller frees them. */
double *atlas_values(const Atlas *atlas, const Plate *plate, size_t column, bool *chances);

/* Appends an SVG file with a map for each of the first columns of numbers. */
bool atlas_write_svg(const Atlas *atlas, GString *out, Progress *progress, GError **error);

/* What a column's map shows. The caller frees it. */
char *atlas_caption(const Plate *plate, size_t column);
