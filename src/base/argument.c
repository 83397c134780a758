#include "base/argument.h"

#include "base/number.h"

static bool read_count(const char *text, guint64 *value)
{
    if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, value, NULL))
        return true;
    g_auto(GStrv) groups = g_strsplit_set(text, ",_", -1);
    for (guint i = 1; groups[0] && groups[i]; i++)
        if (strlen(groups[i]) != 3)
            return false;
    g_autofree char *digits = g_strjoinv("", groups);
    fmpq_t number;
    fmpq_init(number);
    bool whole = number_parse_exact(digits, strlen(digits), number, NULL) &&
                 fmpz_is_one(fmpq_denref(number)) && fmpq_sgn(number) >= 0 &&
                 fmpz_abs_fits_ui(fmpq_numref(number));
    if (whole)
        *value = fmpz_get_ui(fmpq_numref(number));
    fmpq_clear(number);
    return whole;
}

bool argument_count(const char *what, const char *text, guint64 min, guint64 max, guint64 *value,
                    GError **error)
{
    guint64 count;
    if (!text)
        return true;
    if (!read_count(text, &count) || count < min || count > max)
        return fail(error, ERROR_USAGE, "%s takes a whole number from %s to %s, not \"%s\".", what,
                    number_grouped(min).text, number_grouped(max).text, text);
    *value = count;
    return true;
}

bool argument_real(const char *what, const char *text, double min, double max, double *value,
                   GError **error)
{
    double number;
    if (!text)
        return true;
    if (!number_parse(text, strlen(text), &number, NULL) || number < min || number > max)
        return fail(error, ERROR_USAGE, "%s takes a number from %s to %s, not \"%s\".", what,
                    number_rounded(min, 6).text, number_rounded(max, 6).text, text);
    *value = number;
    return true;
}

bool argument_choice(const char *what, const char *text, const char *const *choices, guint *value,
                     GError **error)
{
    if (!text)
        return true;
    g_autoptr(GString) listed = g_string_new(NULL);
    for (guint i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], text) == 0) {
            *value = i;
            return true;
        }
        g_string_append_printf(listed, "%s%s",
                               !i               ? ""
                               : choices[i + 1] ? ", "
                                                : " or ",
                               choices[i]);
    }
    return fail(error, ERROR_USAGE, "%s takes %s, not \"%s\".", what, listed->str, text);
}
