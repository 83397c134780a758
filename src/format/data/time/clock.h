/* A time of day, such as 9:30, 21:30:05.25+01:00 or 9 PM. */
#pragma once

#include "format/data/time/stamp.h"

#include <time.h>

/* Adds the time of day that is all of `text`. Bare digits are one only `after_day`. */
bool clock_read(const char *text, bool after_day, Instant *instant);

/* Adds what may follow the seconds of `hour`: their fraction, AM or PM, and a zone. */
bool clock_read_end(const char *text, int hour, Instant *instant);

static inline double clock_seconds(const struct tm *clock)
{
    return 3600 * clock->tm_hour + 60 * clock->tm_min + clock->tm_sec;
}

static inline const char *past_spaces(const char *at)
{
    while (*at == ' ')
        at++;
    return at;
}
