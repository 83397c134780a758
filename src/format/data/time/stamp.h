/* One cell's date or time, whatever the locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SECONDS_A_DAY 86400.0

typedef struct {
    double at;     /* whole seconds since 1970 in UTC, or a number; NAN if it is not known */
    gint32 nanos;  /* what `at` leaves out, which orders equal ones */
    gint32 offset; /* of the local clock, in seconds */
} Instant;

/* The kinds after STAMP_MONTH_NAME can be nothing but times. */
typedef enum {
    STAMP_NONE,
    STAMP_NUMBER,
    STAMP_YEAR,       /* a number that could be one */
    STAMP_MONTH_NAME, /* Jan */
    STAMP_CLOCK,      /* 9:30 PM */
    STAMP_YEARLESS,   /* Jan 5 */
    STAMP_DATE,       /* also a month, a quarter or a week of a year */
    STAMP_DATE_AND_CLOCK,
} StampKind;

/* The ways to read a date such as 01/02/03. */
typedef enum {
    WAY_MONTH_FIRST,
    WAY_DAY_FIRST,
    WAY_RARE, /* 01/02/03 with the year first, 01.02.2003 with the month first, Jan-05 as a day */
    WAY_COUNT,
} DateWay;

typedef struct {
    DateWay way;
    int pivot;      /* years of two digits from this one up are of the 1900s */
    char given[64]; /* the user's format, or empty */

    size_t last;           /* the format that fitted last, which is tried first */
    char format[32];       /* the last that fitted among those that depend on the way, or empty */
    bool short_years[100]; /* those that were met */
} StampReader;

/* `format` is NULL, or strptime's for the date; a time of day may follow that in any case. */
StampReader stamp_reader(DateWay way, const char *format);

/* Reads the text as a date or a time, never as a bare number or year. */
StampKind stamp_read(StampReader *reader, const char *text, Instant *instant);

/* Reads it as a number, keeping every digit of a whole one. */
bool stamp_read_number(const char *text, Instant *instant);

/* What the text is in any way of reading it. */
StampKind stamp_kind(const char *text, const char *format);

/* The first second of a day, which must exist. */
double stamp_of_day(int year, int month, int day);

/* The months since the year 0 on the local calendar. */
double stamp_months(Instant instant);
