/* A matrix in a sheet. */
#pragma once

#include "format/read/sample.h"

/* Where it lies. */
typedef struct {
    size_t first_row;        /* of the numbers, as an index into the sample */
    const SampleRow *header; /* or NULL */
    bool named_rows;         /* just before the numbers */
    bool certain;            /* the header names the rows too, so this is no list of edges */
    bool doubtful;           /* the header is 1, 2, 3..., which could be a row */
    size_t first_column;     /* of the numbers */
    size_t first_name;       /* the header's cell for that column */
    size_t width;            /* with a header its number of names, else the first row's cells */
    size_t trailing_names;   /* the column after the numbers that names the rows, or 0 */
} MatrixLayout;

MatrixLayout matrix_find_layout(const Sample *sample, const Source *source);

/* A sample that keeps only some columns leaves out the remarks after them. */
bool matrix_read(const Source *source, const Sample *sample, const MatrixLayout *layout,
                 Table *table, GError **error);

/* The column, after the numbers, that has words and no number; or 0. */
size_t remarks_find(const Sample *sample);

/* Whether the sample that is trimmed at that column is a complete table without the rest. */
bool remarks_are_apart(const Sample *trimmed, const Sample *whole, const Source *source,
                       const MatrixLayout *layout);

/* The column among those remarks that names the rows, or 0. */
size_t remarks_find_names(const Sample *trimmed, const Sample *whole, const MatrixLayout *layout);

/* The one word, such as From, in a column to the left of the rows' names; or NULL. */
const char *labels_find_margin(const Sample *sample);

/* Whether the rows of a matrix that has been read are labelled To, and its columns From. */
bool labels_say_by_columns(const Sample *sample, const MatrixLayout *layout);

/* Whether its rows sum to 1 or 100 and its columns do not, which outweighs any label. */
bool table_sums_only_by_rows(const Table *table);
