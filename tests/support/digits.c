#include "support/digits.h"

#include <math.h>

void check_digits(double found, double expected, const char *place)
{
    if (found == expected || (isnan(found) && isnan(expected)))
        return;
    if (!isfinite(expected) || !(fabs(found - expected) <= 1e-9 * fabs(expected)))
        g_error("%s: found %.17g, expected %.17g", place, found, expected);
}

void check_all_digits(const Values *found, const Values *expected, const char *place)
{
    g_assert_nonnull(found);
    g_assert_cmpuint(found->count, ==, expected->count);
    for (size_t i = 0; i < found->count; i++)
        check_digits(found->real[i], expected->real[i], place);
}

void assert_fractions(const Values *found, const char *expected)
{
    g_assert_nonnull(found->exact);
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < found->count; i++) {
        g_autofree char *fraction = number_fraction(found->exact + i);
        double real = found->real[i];
        g_string_append_printf(all, "%s%s", i ? " " : "",
                               isnan(real) ? "nan" : (isinf(real) ? "inf" : fraction));
    }
    g_assert_cmpstr(all->str, ==, expected);
}
