/* A sheet's first rows, from which its kind and its layout are told, and the readers that use them.
 */
#pragma once

#include "format/read/readers.h"

#define SAMPLE_ROWS 32u
#define MAX_TITLE_ROWS 8u

typedef struct {
    GStrv cell;
    size_t count, line;
    size_t first, extent;  /* the cells that are not empty lie in first <= i < extent */
    size_t numbers, words; /* how many of them are which */
    bool opens_with_word;
    double sum; /* of the numbers */
} SampleRow;

typedef struct {
    char separator;
    size_t columns; /* that are read, or 0 for all */
    SampleRow row[SAMPLE_ROWS];
    size_t count;
    bool whole; /* the sheet has no more rows */
} Sample;

/* Fills a sample that has only its separator and columns. */
bool sample_take(Sample *sample, const Source *source, GError **error);
void sample_clear(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* The whole sheet, cut into cells as the sample was. */
Sheet *sample_sheet(const Sample *sample, const Source *source);

bool cell_is_number(const char *cell);

/* Empty, or a dash or a dot that stands for 0. */
bool cell_is_void(const char *text, size_t length);

/* Where a matrix lies in a sheet. */
typedef struct {
    size_t first_row;        /* of the numbers, as an index into the sample */
    const SampleRow *header; /* or NULL */
    bool named_rows;
    bool certain;        /* the header names the rows too, so this is no list of edges */
    size_t first_column; /* of the numbers */
    size_t first_name;   /* the header's cell for that column */
    size_t width;        /* with a header its number of names, else the first row's cells */
} Layout;

/* With `square`, a first row such as 0,1,2 is a header if that makes the rest square. */
Layout layout_find(const Sample *sample, const Source *source, bool square);

bool matrix_read(const Source *source, const Sample *sample, const Layout *layout, Table *table,
                 GError **error);

/* Whether the sheet is a list of edges rather than the matrix of that layout. */
bool edges_recognized(const Sample *sample, const Layout *layout);

typedef struct {
    size_t from, to, weight;
    size_t count; /* that a line may have */
} EdgeColumns;

/* The index in the sample of the first edge. Sets *guessed if the rows before it are no usual
 * header. */
size_t edges_find_first(const Sample *sample, EdgeColumns *columns, bool *guessed);

/* Sets *unweighted if no line has a weight. */
Draft *edges_read(const Source *source, const Sample *sample, bool *unweighted, GError **error);
