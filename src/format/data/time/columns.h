/* The columns of a table that may tell the time of its rows. */
#pragma once

#include "format/data/data.h"
#include "format/data/headings.h"
#include "format/data/time/stamp.h"

/* One column, or several that are read as one, such as a date and a time of day. */
typedef struct {
    char *name;      /* their headings, as a typed list */
    GArray *columns; /* of size_t, in the present file */
    StampKind kind;  /* STAMP_NONE if it is named like a date, but is in no known format */
    bool possible;   /* it may be the time */
    bool sure;       /* it is a time, whatever order the rows are in */
    char part;       /* Q or W if the second column is the quarter or the week of a year */
    char *frame;     /* NULL, or what stands round each number, with a 0 for that: "wave 0" */
    GString *cells;  /* each row's text, with a NUL after it */
} TimeColumn;

void time_column_free(TimeColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TimeColumn, time_column_free)

/* The headings of those columns (an array of size_t) as its cells. The caller frees it. */
TimeColumn *time_column_of_headings(const Headings *headings, const GArray *columns);

/* A full date is better than a part of one, and that than a guess, which has rank 0. */
#define TIME_BEST_RANK 2
int time_column_rank(const TimeColumn *column);

/* Reads a cell as a number, in the column's frame. */
bool time_column_number(const TimeColumn *column, const char *text, Instant *instant);

/* The one that the options name, or else all that could be meant and are not `taken` (an array of
 * size_t), judged by the first rows. The caller frees the array. */
GPtrArray *time_columns_find(Headings *headings, const SequenceOptions *options,
                             const GArray *taken, GError **error);

/* Finds their columns among the headings of the file that is read next. Those of a lower rank are
 * dropped if it lacks them. */
bool time_columns_bind(GPtrArray *clocks, const Headings *headings, GError **error);

/* Keeps the row's text. */
void time_column_take(TimeColumn *column, const SheetRow *row);
