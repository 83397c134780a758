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
    GString *cells;  /* each row's text, with a NUL after it */
} TimeColumn;

/* The one that the options name, or else all that could be meant and are not `taken` (an array of
 * size_t), judged by the first rows. The caller frees the array. */
GPtrArray *time_columns_find(Headings *headings, const SequenceOptions *options,
                             const GArray *taken, GError **error);

/* Finds its columns among the headings of the file that is read next. */
bool time_column_bind(TimeColumn *column, const Headings *headings, GError **error);

/* Keeps the row's text. */
void time_column_take(TimeColumn *column, const SheetRow *row);
