/* The options that say what to fit, for `markovlab fit` and the screen's :fit. */
#pragma once

#include "base/argument.h"
#include "base/fraction.h"
#include "chain/make/fit/fit.h"
#include "format/data/data.h"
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
        OPTION_TEXT("separator", 0, &(into).data.separator, "MARK",                                \
                    "What parts symbols: > , ; | blank or none"),                                  \
        OPTION_FLAG("header", 0, &(into).data.header, "The first line is a heading"),              \
        OPTION_FLAG("no-header", 0, &(into).data.no_header,                                        \
                    "It is data; columns are called 1, 2..."),                                     \
        OPTION_TEXT("column", 0, &(into).data.column, "NAME", "Fit this column of a table"),       \
        OPTION_TEXT("columns", 0, &(into).data.columns, "FIRST:LAST",                              \
                    "Take each row as a sequence"),                                                \
        OPTION_TEXT("by", 0, &(into).data.by, "A,B...",                                            \
                    "A sequence for each value of these columns"),                                 \
        OPTION_TEXT("count", 0, &(into).data.count, "NAME",                                        \
                    "How often each row's sequence happened"),                                     \
        OPTION_TEXT("time", 0, &(into).data.time, "NAME",                                          \
                    "Put the rows in the order of this column"),                                   \
        OPTION_TEXT("date-format", 0, &(into).data.date_format, "FORMAT",                          \
                    "How its dates are written, as %d/%m/%Y"),                                     \
        OPTION_FLAG("file-order", 0, &(into).data.file_order, "Take the rows as they are listed"), \
        OPTION_TEXT("ties", 0, &(into).data.ties, "RULE",                                          \
                    "Equal times: listed, reversed, first or last"),                               \
        OPTION_TEXT("every", 0, &(into).data.every, "SPAN",                                        \
                    "The length of a step, as 1h, 1d or 1mo"),                                     \
        OPTION_FLAG("hold", 0, &(into).data.hold, "A state lasts until the next row"),             \
        OPTION_TEXT("within", 0, &(into).data.within, "SPAN",                                      \
                    "The longest wait that is still a step"),                                      \
        OPTION_TEXTS("missing", 0, &(into).data.missing, "A,B...", "More marks for a gap"),        \
        OPTION_TEXT("keep", 0, &(into).data.keep, "A,B...",                                        \
                    "Marks such as NA that are states here"),                                      \
        OPTION_TEXT("states", 0, &(into).data.states, "A,B...", "All the states, in their order"), \
        OPTION_TEXT("lag", 0, &(into).data.lag, "N", "Count steps of N (1)"),                      \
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
