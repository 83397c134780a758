#include "chain/store/rows.h"

#include <flint/ulong_extras.h>
#include <float.h>
#include <math.h>
#include <string.h>

bool entry_parse(Pool *pool, const char *text, size_t length, DigitRule rule, TypedNumber *entry,
                 GError **error)
{
    NumberForm form;
    if (!number_parse_form(text, length, &entry->value, &form, error))
        return false;
    bool implied = form == NUMBER_PLAIN || (form == NUMBER_PRINTED && rule == DIGITS_AS_PRINTED);
    entry->typed = implied ? NULL : pool_add(pool, text, length);
    if (!implied && entry->value == 0 && !number_is_zero(text, length))
        entry->value = copysign(DBL_TRUE_MIN, entry->value);
    return true;
}

TypedNumber entry_from_ratio(Pool *pool, guint64 numerator, guint64 denominator)
{
    guint64 common = n_gcd(numerator, denominator);
    numerator /= common;
    denominator /= common;
    if (MAX(numerator, denominator) >> DBL_MANT_DIG) {
        TypedNumber entry;
        fmpq_t fraction;
        fmpq_init(fraction);
        fmpq_set_ui(fraction, numerator, denominator);
        entry_from_fraction(pool, fraction, &entry);
        fmpq_clear(fraction);
        return entry;
    }
    if (denominator == 1)
        return (TypedNumber){(double)numerator, NULL};
    NumberText top = number_whole(numerator), bottom = number_whole(denominator);
    char text[2 * sizeof top];
    char *end = stpcpy(stpcpy(stpcpy(text, top.text), "/"), bottom.text);
    return (TypedNumber){(double)numerator / (double)denominator,
                         pool_add(pool, text, (size_t)(end - text))};
}

bool entry_from_fraction(Pool *pool, const fmpq_t fraction, TypedNumber *entry)
{
    *entry = (TypedNumber){number_from_fraction(fraction), NULL};
    if (entry->value == 0)
        entry->value = fmpq_sgn(fraction) * DBL_TRUE_MIN;
    if (fmpz_bits(fmpq_numref(fraction)) + fmpz_bits(fmpq_denref(fraction)) > ENTRY_MAX_BITS ||
        fabs(entry->value) > NUMBER_MAX_VALUE)
        return false;
    if (!fmpz_is_one(fmpq_denref(fraction)) || fabs(entry->value) >= 1e15) {
        g_autofree char *text = number_fraction(fraction);
        entry->typed = pool_add(pool, text, strlen(text));
    }
    return true;
}

void entry_fraction(TypedNumber entry, fmpq_t fraction)
{
    NumberText shortest;
    if (!entry.typed) {
        shortest = number_shortest(entry.value);
        entry.typed = shortest.text;
    }
    fmpq_zero(fraction);
    number_parse_exact(entry.typed, strlen(entry.typed), fraction, NULL);
}
