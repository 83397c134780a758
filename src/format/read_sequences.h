/* Reads data to fit: sequences a line, or a column of a table. */
#pragma once

#include "base/progress.h"
#include "chain/make/fit/sequences.h"

/* As the user typed them; all zero reads a sequence a line, split at white space. */
typedef struct {
    char *column;     /* the heading of a table's column, read from top to bottom */
    char *by;         /* another column, each of whose values has a sequence of its own */
    char *bins;       /* numbers go into so many bins, about equally full */
    char *cuts;       /* or into bins that meet at these values: "0,10" */
    gboolean changes; /* or become up, flat and down */
    char *flat;       /* the largest change that is flat: "0.5" or "1%" */
    gboolean letters; /* each character is a symbol */
    gboolean join;    /* the lines make one sequence */
} SequenceOptions;

/* Gives at least one symbol. A missing value in a column breaks its sequence, with a notice. */
Sequences *read_sequences(const char *path, const char *encoding, const SequenceOptions *options,
                          Progress *progress, GError **error);

/* The same for UTF-8 text with a NUL at text[length]. */
Sequences *read_sequences_text(const char *text, size_t length, const SequenceOptions *options,
                               Progress *progress, GError **error);
