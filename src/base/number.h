/* Numbers as people type and read them, whatever the locale. */
#pragma once

#include "base/error.h"

#include <flint/fmpq.h>

/* Reads all `length` bytes as 1/3, .5, 0,5, 6% or 1e-30, correctly rounded. The error says what is
 * wrong with the text; the caller prefixes the place. */
bool number_parse(const char *text, size_t length, double *value, GError **error);

/* The same, exactly. */
bool number_parse_exact(const char *text, size_t length, fmpq_t value, GError **error);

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

/* A count with its thousands apart: 59,676. */
NumberText number_grouped(guint64 count);

/* "1/10" or "2". The caller frees it. */
char *number_fraction(const fmpq_t fraction);
