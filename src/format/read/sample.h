/* A sheet's first rows, from which its kind and its layout are told. */
#pragma once

#include "format/read/readers.h"

#define SAMPLE_ROWS 32u
#define MAX_TITLE_ROWS 8u

typedef struct {
    GStrv cell;
    size_t count, line;
    size_t first, extent;  /* the cells that are not empty lie in first <= i < extent */
    size_t numbers, words; /* how many of them are which */
    bool opens_with_word, opens_quoted;
    double sum; /* of the numbers */
} SampleRow;

typedef struct {
    char separator;
    size_t columns; /* that are read, or 0 for all */
    char *label;    /* such as From, which stood to the left of the rows' names; or NULL */
    SampleRow row[SAMPLE_ROWS];
    size_t count;
    bool whole; /* the sheet has no more rows */
} Sample;

/* Fills a sample that has only its separator, columns and label. */
bool sample_take(Sample *sample, const Source *source, GError **error);
void sample_clear(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* The whole sheet, cut into cells as the sample was. */
Sheet *sample_sheet(const Sample *sample, const Source *source);

/* Of the whole sheet. */
size_t sample_count_rows(const Sample *sample, const Source *source);

/* The row that starts on that line, or NULL. */
const SampleRow *sample_row_at(const Sample *sample, size_t line);

/* Empty past the end of the row. */
static inline const char *sample_cell(const SampleRow *row, size_t column)
{
    return column < row->count ? row->cell[column] : "";
}

/* Whether a cell from `first` on has that name, in any case. */
bool sample_row_has(const SampleRow *row, size_t first, const char *name);

/* Whether the cells from `first` on are 0, 1, 2... or 1, 2, 3... */
bool sample_row_counts_up(const SampleRow *row, size_t first);

bool sample_row_has_decimal(const SampleRow *row);

bool cell_is_number(const char *cell);

/* Only digits. */
bool cell_is_whole(const char *cell);

/* Empty, or a dash or a dot that stands for 0. */
bool cell_is_void(const char *text, size_t length);

/* A * or a ?, which takes the rest of its row. */
static inline bool cell_is_star(const char *text, size_t length)
{
    return length == 1 && (*text == '*' || *text == '?');
}

/* Neither a number, nor void, nor a star. */
bool cell_is_word(const char *cell);

/* Whether they are not empty, and the same but for case. */
bool names_are_alike(const char *one, const char *other);

/* Whether it is a heading such as From or source; and one such as To or next state. */
bool name_means_from(const char *name);
bool name_means_to(const char *name);

/* Offers both readings of a first line; `otherwise` is "a row" or "an edge". It is false. */
bool offer_header(GError **error, const char *otherwise);
