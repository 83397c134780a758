/* The rows of a log as sequences, under one reading of their times. */
#pragma once

#include "format/data/event_log.h"
#include "format/data/time/times.h"

#define TIMELINE_MAX_HELD 50000000u

/* How the times run from each row of a sequence to the next in the file. */
typedef struct {
    size_t rises, falls, ties;
    size_t long_rises, long_falls; /* by over half a day */
    size_t set_back;               /* falls by under an hour, early on a Sunday */
} Trend;

Trend timeline_trend(const EventLog *log, const RowTimes *times);

static inline bool trend_is_steady(Trend trend)
{
    return trend.rises == 0 || trend.falls == 0;
}

typedef struct {
    Sequences *cells; /* of the rows' tokens, with moments */
    size_t steps;     /* pairs of rows that follow each other */
    size_t ties;      /* those with the same time */
    size_t twins;     /* those that also have the same state */
    size_t tied_row;  /* the second of the first tie between different states */
    size_t waits;     /* that were too long for a step */
    size_t unseen;    /* rows that a later one replaced before the next step */

    double shortest;                /* of the waits that took any time, but for weekends */
    size_t short_waits, long_waits; /* about that long, and longer */
} Timeline;

/* With NULL `times` the rows stay as they are listed. Unless it fails, the caller frees `cells`. */
bool timeline_lay_out(const EventLog *log, const RowTimes *times, Trend trend, const Pace *pace,
                      Timeline *timeline, GError **error);
