/* The options that say what to fit, for `markovlab fit` and the screen's :fit. */
#pragma once

#include "base/argument.h"
#include "base/fraction.h"
#include "chain/make/fit/fit.h"
#include "format/read_sequences.h"
#include "options/rows.h"

typedef struct {
    char *order, *epsilon;
    SequenceOptions data;
} FitOptions;

/* Rows for an option table, which fill the FitOptions `into`. */
#define FIT_OPTIONS(into)                                                                          \
    OPTION_TEXT("order", 0, &(into).order, "N", "How many symbols a state remembers (1)"),         \
        OPTION_TEXT("epsilon", 0, &(into).epsilon, "E", "Add this to every count (0)"),            \
        OPTION_FLAG("letters", 0, &(into).data.letters, "Take each character as a symbol"),        \
        OPTION_FLAG("join", 0, &(into).data.join, "Take all the lines as one sequence"),           \
        OPTION_TEXT("column", 0, &(into).data.column, "NAME", "Fit this column of a table"),       \
        OPTION_TEXT("by", 0, &(into).data.by, "NAME", "A sequence for each value of this column"), \
        OPTION_TEXT("bins", 0, &(into).data.bins, "N", "Put numbers in N equally full bins"),      \
        OPTION_TEXT("cuts", 0, &(into).data.cuts, "A,B...", "Put numbers in bins that meet here"), \
        OPTION_FLAG("changes", 0, &(into).data.changes, "Turn numbers into up, flat and down"),    \
        OPTION_TEXT("flat", 0, &(into).data.flat, "X[%]", "The largest change that is flat (0)")

static inline bool fit_options_read(const FitOptions *options, unsigned *order, fmpq *epsilon,
                                    GError **error)
{
    guint64 count = 1;
    bool valid = argument_count("--order", options->order, 0, NGRAMS_MAX_ORDER, &count, error);
    *order = (unsigned)count;
    return valid && fit_parse_epsilon(options->epsilon, epsilon, error);
}
