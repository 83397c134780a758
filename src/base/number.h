/* Numbers as people type and read them, whatever the locale. */
#pragma once

#include "base/error.h"

#include <flint/fmpq.h>

#define NUMBER_MAX_LENGTH 20000u
#define NUMBER_MAX_EXPONENT 9999
#define NUMBER_MAX_VALUE 1e300

/* Reads all `length` bytes as 1/3, .5, 0,5, 6% or 1e-30, correctly rounded. The error says what is
 * wrong with the text; the caller prefixes the place. */
bool number_parse(const char *text, size_t length, double *value, GError **error);

/* The same, exactly. */
bool number_parse_exact(const char *text, size_t length, fmpq_t value, GError **error);

/* How a number is written. */
typedef enum {
    NUMBER_PLAIN,   /* just as number_shortest() prints it */
    NUMBER_PRINTED, /* a decimal of 16 or more significant digits, as a program prints a double */
    NUMBER_OTHER,
} NumberForm;

/* The quick way through a table: reads the plain decimal, such as 0.25 or 1e-3, that starts at
 * `text`, and gives its end. NULL means that only number_parse() can tell. */
const char *number_scan(const char *text, const char *end, double *value, NumberForm *form);

/* The same for a whole number just as number_whole() prints it. */
const char *number_scan_whole(const char *text, const char *end, guint64 *value);

/* number_parse(), which also tells the form. */
bool number_parse_form(const char *text, size_t length, double *value, NumberForm *form,
                       GError **error);

/* Whether the text has the shape of a number, even one that is past the limits. */
bool number_is_written(const char *text, size_t length);

/* Whether it is exactly 0, which a double cannot tell of 1e-400. */
bool number_is_zero(const char *text, size_t length);

/* Half a unit in the last place of a decimal; 0 for a fraction or a whole number. */
double number_rounding(const char *text);

/* The nearest double. */
double number_from_fraction(const fmpq_t fraction);

/* Short text, returned by value: printf("%s", number_shortest(x).text). */
typedef struct {
    char text[32];
} NumberText;

/* The shortest decimal that reads back as the same double. */
NumberText number_shortest(double value);

/* At most `digits` significant digits, without trailing zeros: 0.2717, 56, 1.5e-30, "∞". A value
 * just below 1 is never shown as 1. */
NumberText number_rounded(double value, int digits);

/* A count in plain digits. */
NumberText number_whole(guint64 count);

/* A count with its thousands apart: 59,676. */
NumberText number_grouped(guint64 count);

/* "1/10" or "2". The caller frees it. */
char *number_fraction(const fmpq_t fraction);

/* The same, but "0.1" where the fraction has a decimal that ends. */
char *number_decimal_or_fraction(const fmpq_t fraction);
