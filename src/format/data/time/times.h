/* The ways to read a whole column of times. */
#pragma once

#include "format/data/time/columns.h"
#include "format/data/time/pace.h"

typedef struct {
    const TimeColumn *column;
    Instant *instants; /* one a row */
    size_t count, unread;
    DateWay way;
    char format[32]; /* the one that this way stands for; empty if all ways agree */
    bool numbers;    /* the instants are bare numbers, not seconds */
    double span;     /* from the earliest to the latest */
} RowTimes;

/* The readings of its `count` cells that leave the fewest unread, the likeliest first. Numbers are
 * years or seconds since 1970 if they can be and the pace has a unit. The caller frees the array.
 */
GPtrArray *row_times_read(const TimeColumn *column, size_t count, const char *format,
                          const Pace *pace);

/* A row's text. It takes a time that grows with the row's number. */
const char *row_times_text(const RowTimes *times, size_t row);
