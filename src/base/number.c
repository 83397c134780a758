/* The whole grammar of numbers, read exactly. */
#include <mpfr.h> /* before FLINT, which then declares its conversions */

#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* digits * 10^exponent, where the digits may have a decimal mark among them. */
typedef struct {
    const char *digits, *digits_end;
    size_t significant;
    long exponent;
    bool whole; /* written without a mark or an exponent */
} Decimal;

typedef struct {
    Decimal top, bottom;
    bool negative, fraction, percent;
} Numeral;

typedef struct {
    const char *at, *end;
} Cursor;

static bool take(Cursor *cursor, const char *text)
{
    size_t length = strlen(text);
    if ((size_t)(cursor->end - cursor->at) < length || memcmp(cursor->at, text, length) != 0)
        return false;
    cursor->at += length;
    return true;
}

static void skip_spaces(Cursor *cursor)
{
    while (take(cursor, " ") || take(cursor, "\u00a0") || take(cursor, "\u202f"))
        continue;
}

static bool take_sign(Cursor *cursor)
{
    return !take(cursor, "+") && (take(cursor, "-") || take(cursor, "\u2212"));
}

static size_t take_digits(Cursor *cursor, size_t *significant)
{
    const char *first = cursor->at;
    for (; cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); cursor->at++)
        *significant += *significant > 0 || *cursor->at != '0';
    return (size_t)(cursor->at - first);
}

static bool take_decimal(Cursor *cursor, Decimal *decimal)
{
    *decimal = (Decimal){.digits = cursor->at};
    size_t before = take_digits(cursor, &decimal->significant), after = 0;
    decimal->whole = !take(cursor, ".") && !take(cursor, ",");
    if (!decimal->whole)
        after = take_digits(cursor, &decimal->significant);
    decimal->digits_end = cursor->at;
    decimal->exponent = -(long)after;
    if (before + after == 0)
        return false;
    if (!take(cursor, "e") && !take(cursor, "E"))
        return true;

    decimal->whole = false;
    bool negative = take_sign(cursor);
    const char *first = cursor->at;
    long size = 0;
    for (; cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); cursor->at++)
        size = MIN(size * 10 + (*cursor->at - '0'), 100L * NUMBER_MAX_EXPONENT);
    decimal->exponent += negative ? -size : size;
    return cursor->at > first;
}

/* What a word processor makes of 1/2. */
static const char *spelled_out(const char *text, size_t length)
{
    static const char *const signs[][2] = {{"½", "1/2"}, {"⅓", "1/3"}, {"⅔", "2/3"}, {"¼", "1/4"},
                                           {"¾", "3/4"}, {"⅕", "1/5"}, {"⅖", "2/5"}, {"⅗", "3/5"},
                                           {"⅘", "4/5"}, {"⅙", "1/6"}, {"⅚", "5/6"}, {"⅛", "1/8"},
                                           {"⅜", "3/8"}, {"⅝", "5/8"}, {"⅞", "7/8"}};
    for (size_t i = 0; length > 0 && *text & 0x80 && i < G_N_ELEMENTS(signs); i++)
        if (strlen(signs[i][0]) == length && memcmp(signs[i][0], text, length) == 0)
            return signs[i][1];
    return NULL;
}

static bool split(const char *text, size_t length, Numeral *numeral)
{
    const char *spelled = spelled_out(text, length);
    Cursor cursor = spelled ? (Cursor){spelled, strchr(spelled, 0)} : (Cursor){text, text + length};
    *numeral = (Numeral){.negative = take_sign(&cursor)};
    if (!take_decimal(&cursor, &numeral->top))
        return false;
    if (cursor.at == cursor.end)
        return true;
    skip_spaces(&cursor);
    if ((numeral->fraction = take(&cursor, "/"))) {
        skip_spaces(&cursor);
        if (!take_decimal(&cursor, &numeral->bottom))
            return false;
    } else if ((numeral->percent = take(&cursor, "%"))) {
        numeral->top.exponent -= 2;
    }
    return cursor.at == cursor.end;
}

static bool refuse(const char *text, size_t length, ErrorCode code, const char *why, GError **error)
{
    g_autofree char *shown = g_utf8_make_valid(text, (gssize)MIN(length, 40));
    return fail(error, (gint)code, "\"%s%s\" %s.", shown, length > 40 ? "..." : "", why);
}

static bool in_range(const Decimal *decimal)
{
    return labs(decimal->exponent + (long)decimal->significant) <= NUMBER_MAX_EXPONENT + 1;
}

static bool split_checked(const char *text, size_t length, Numeral *numeral, GError **error)
{
    if (!split(text, length, numeral))
        return refuse(text, length, ERROR_INPUT, "is not a number; write one like 0.25, 1/4 or 25%",
                      error);
    if (length > NUMBER_MAX_LENGTH)
        return refuse(text, length, ERROR_LIMIT, "is past the limit of 20,000 digits", error);
    if (!in_range(&numeral->top) || !in_range(&numeral->bottom))
        return refuse(text, length, ERROR_LIMIT,
                      "has an exponent past the limit of " G_STRINGIFY(NUMBER_MAX_EXPONENT), error);
    if (numeral->fraction && numeral->bottom.significant == 0)
        return refuse(text, length, ERROR_INPUT, "divides by zero", error);
    return true;
}

/* The digits as a whole number, of which there must be at most 19. */
static guint64 few_digits(const Decimal *decimal)
{
    guint64 sum = 0;
    for (const char *at = decimal->digits; at < decimal->digits_end; at++)
        if (g_ascii_isdigit(*at))
            sum = sum * 10 + (guint64)(*at - '0');
    return sum;
}

static void set_digits(fmpz_t number, const Decimal *decimal)
{
    if (decimal->significant <= 19) {
        fmpz_set_ui(number, few_digits(decimal));
        return;
    }
    g_autoptr(GString) digits = g_string_new(NULL);
    for (const char *at = decimal->digits; at < decimal->digits_end; at++)
        if (g_ascii_isdigit(*at))
            g_string_append_c(digits, *at);
    fmpz_set_str(number, digits->str, 10);
}

static void evaluate(const Numeral *numeral, fmpq_t value)
{
    set_digits(fmpq_numref(value), &numeral->top);
    fmpz_one(fmpq_denref(value));
    if (numeral->fraction)
        set_digits(fmpq_denref(value), &numeral->bottom);
    long exponent = numeral->top.exponent - numeral->bottom.exponent;
    fmpz *scaled = exponent > 0 ? fmpq_numref(value) : fmpq_denref(value);
    fmpz_t power;
    fmpz_init_set_ui(power, 10);
    fmpz_pow_ui(power, power, (ulong)labs(exponent));
    fmpz_mul(scaled, scaled, power);
    fmpz_clear(power);
    fmpq_canonicalise(value);
    if (numeral->negative)
        fmpq_neg(value, value);
}

static double nearest_double(const Numeral *numeral)
{
    const Decimal *top = &numeral->top, *bottom = &numeral->bottom;
    if (!numeral->negative && numeral->fraction && top->whole && bottom->whole &&
        top->significant < 16 && bottom->significant < 16)
        return (double)few_digits(top) / (double)few_digits(bottom);
    fmpq_t exact;
    fmpq_init(exact);
    evaluate(numeral, exact);
    double value = number_from_fraction(exact);
    fmpq_clear(exact);
    return value;
}

static bool check_size(const char *text, size_t length, double value, GError **error)
{
    return fabs(value) <= NUMBER_MAX_VALUE ||
           refuse(text, length, ERROR_LIMIT, "is past the limit of " G_STRINGIFY(NUMBER_MAX_VALUE),
                  error);
}

bool number_parse_form(const char *text, size_t length, double *value, NumberForm *form,
                       GError **error)
{
    if (length > 0 && number_scan(text, text + length, value, form) == text + length)
        return true;
    Numeral numeral;
    if (!split_checked(text, length, &numeral, error))
        return false;
    *value = nearest_double(&numeral);
    bool printed = !numeral.fraction && !numeral.percent && !numeral.top.whole &&
                   numeral.top.significant >= 16 && *value != 0;
    *form = printed ? NUMBER_PRINTED : NUMBER_OTHER;
    return check_size(text, length, *value, error);
}

bool number_parse(const char *text, size_t length, double *value, GError **error)
{
    NumberForm form;
    return number_parse_form(text, length, value, &form, error);
}

bool number_parse_exact(const char *text, size_t length, fmpq_t value, GError **error)
{
    Numeral numeral;
    if (!split_checked(text, length, &numeral, error))
        return false;
    evaluate(&numeral, value);
    bool modest = fmpz_bits(fmpq_numref(value)) < 900;
    return modest || check_size(text, length, number_from_fraction(value), error);
}

bool number_is_written(const char *text, size_t length)
{
    Numeral numeral;
    return split(text, length, &numeral);
}

bool number_is_zero(const char *text, size_t length)
{
    Numeral numeral;
    return split(text, length, &numeral) && numeral.top.significant == 0;
}

double number_rounding(const char *text)
{
    Numeral numeral;
    if (!split(text, strlen(text), &numeral) || numeral.fraction || numeral.top.exponent >= 0)
        return 0;
    return pow(10, (double)numeral.top.exponent) / 2;
}

double number_from_fraction(const fmpq_t fraction)
{
    const fmpz *top = fmpq_numref(fraction), *bottom = fmpq_denref(fraction);
    if (fmpz_bits(top) <= DBL_MANT_DIG && fmpz_bits(bottom) <= DBL_MANT_DIG)
        return (double)fmpz_get_si(top) / (double)fmpz_get_si(bottom);

    /* Rounding first to an odd last bit keeps the second rounding right, for subnormals too. */
    MPFR_DECL_INIT(wide, 64);
    bool inexact = fmpq_get_mpfr(wide, fraction, MPFR_RNDZ) != 0;
    if (inexact && mpfr_min_prec(wide) < 64)
        (fmpq_sgn(fraction) > 0 ? mpfr_nextabove : mpfr_nextbelow)(wide);
    return mpfr_get_d(wide, MPFR_RNDN);
}
