/* Reads observed sequences: lines of symbols, FASTA, a table's column or a table's rows. Where two
 * readings fit and give different sequences, the error offers the options that settle it. */
#pragma once

#include "base/progress.h"
#include "chain/make/fit/sequences.h"

/* As the user typed them; all zero reads a sequence a line. */
typedef struct {
    gboolean letters; /* each character is a symbol */
    gboolean join;    /* the lines of a file make one sequence */
    char *separator;  /* what parts the symbols of a line or a cell */
    gboolean header, no_header;

    char *column;  /* the heading of a table's column, read from top to bottom */
    char *columns; /* or "FIRST:LAST", read along each row */
    char *by;      /* the columns that tell the sequences apart */
    char *count;   /* the column that says how often a row's sequence happened */

    char *time;          /* the columns that order the rows */
    char *date_format;   /* for strptime() */
    gboolean file_order; /* no column orders them */
    char *ties;          /* what becomes of rows with the same time */
    char *every;         /* the length of a step: "1d" */
    gboolean hold;       /* a state lasts until the next row */
    char *within;        /* the longest wait that is still a step */

    GStrv missing; /* lists of more marks for a gap */
    char *keep;    /* a list of usual marks that are states here */

    char *bins;       /* numbers go into so many bins, about equally full */
    char *cuts;       /* or into bins that meet at these values: "0,10" */
    gboolean changes; /* or become up, flat and down */
    char *flat;       /* the largest change that is flat: "0.5" or "1%" */

    char *states; /* a list of all the states, in their order */
    char *lag;    /* how many places apart the two ends of a step are */
} SequenceOptions;

/* Frees the texts. */
void sequence_options_clear(SequenceOptions *options);

/* Sequences to fit, of at least one symbol; a gap ends its sequence. The caller frees them. */
Sequences *read_sequences(const char *const *paths, size_t count, const char *encoding,
                          const SequenceOptions *options, Progress *progress, GError **error);

/* The same for UTF-8 text with a NUL at text[length]. */
Sequences *read_sequences_text(const char *text, size_t length, const SequenceOptions *options,
                               Progress *progress, GError **error);

/* The data as it stands, before numbers, states and the lag have their say: a gap keeps its place,
 * as SEQUENCE_GAP. Unless `numbers` is NULL every symbol must be a number, and *numbers receives
 * the one that each token stands for. The caller frees both. */
Sequences *read_observations(const char *const *paths, size_t count, const char *encoding,
                             const SequenceOptions *options, double **numbers, Progress *progress,
                             GError **error);
