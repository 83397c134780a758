/* Symbols that are numbers, as they are exported: "$1,234.50", "1.234,50 €", "1 234,5". */
#pragma once

#include "format/data/reading.h"

/* With `point_is_decimal`, 1,234 is over a thousand. */
bool amount_parse(const char *text, size_t length, bool point_is_decimal, double *value);

static inline bool amount_is_written(const char *text, size_t length)
{
    double value;
    return amount_parse(text, length, false, &value);
}

static inline bool amounts_wanted(const SequenceOptions *options)
{
    return options->bins || options->cuts || options->changes || options->flat;
}

/* The number that each token of `seen` stands for. The caller frees them. */
double *amounts_of_symbols(const DataReading *reading, GError **error);

/* Turns the numbers of `seen` into bins or changes, if the options ask for that. */
bool amounts_name(DataReading *reading, GError **error);
