#include "base/number.h"
#include "base/number_powers.h"

#include <math.h>
#include <string.h>

/* digits * 10^exponent */
typedef struct {
    guint64 digits;
    int exponent;
} Decimal;

/* The whole part of the product, made odd if a fraction was dropped. */
static inline guint64 scale_to_odd(Wide power, guint64 factor)
{
    Wide product = (power >> 64) * factor + ((Wide)(guint64)power * factor >> 64);
    return (guint64)(product >> 64) | ((guint64)product > 1);
}

/* Giulietti's Schubfach method: scaled so that the interval that reads back as `value` is between
 * 1 and 10 wide, it holds at most one multiple of 10, and else one of two neighbouring integers. */
static Decimal shortest_decimal(double value)
{
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    int biased = (int)(bits >> 52);
    guint64 stored = bits & (((guint64)1 << 52) - 1);
    guint64 quarters = 4 * (stored | (guint64)(biased > 0) << 52);
    int binary = MAX(biased, 1) - 1075;
    bool lopsided = stored == 0 && biased > 1;

    int exponent = (binary * 1262611 - (lopsided ? 524031 : 0)) >> 22;
    int shift = binary + power_binary_exponent(-exponent) + 1;
    Wide power = powers_of_ten()[-exponent] + (exponent > 0 || exponent < -55);
    guint64 low = scale_to_odd(power, (quarters - 2 + lopsided) << shift) + (stored & 1);
    guint64 middle = scale_to_odd(power, quarters << shift);
    guint64 high = scale_to_odd(power, (quarters + 2) << shift) - (stored & 1);

    guint64 units = middle / 4, tens = units / 10;
    bool below = low <= 40 * tens, above = 40 * tens + 40 <= high;
    if (tens > 0 && below != above)
        return (Decimal){tens + above, exponent + 1};
    below = low <= 4 * units;
    above = 4 * units + 4 <= high;
    if (below == above)
        above = middle + (units & 1) > 4 * units + 2;
    return (Decimal){units + above, exponent};
}

static Decimal without_trailing_zeros(Decimal decimal)
{
    for (; decimal.digits % 10000 == 0; decimal.digits /= 10000)
        decimal.exponent += 4;
    for (; decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    return decimal;
}

static guint64 small_power(int exponent)
{
    return (guint64)(powers_of_ten()[exponent] >> (127 - power_binary_exponent(exponent)));
}

static int count_digits(guint64 number)
{
    int guess = (64 - __builtin_clzll(number | 1)) * 1233 >> 12;
    return guess + ((number | 1) >= small_power(guess));
}

/* Writes exactly `count` digits. */
static char *put_digits(char *out, guint64 number, int count)
{
    char *at = out + count;
    for (; at - out >= 4; number /= 10000) {
        unsigned four = (unsigned)(number % 10000), front = four / 100, back = four % 100;
        *--at = (char)('0' + back % 10);
        *--at = (char)('0' + back / 10);
        *--at = (char)('0' + front % 10);
        *--at = (char)('0' + front / 10);
    }
    for (; at > out; number /= 10)
        *--at = (char)('0' + number % 10);
    return out + count;
}

static char *put_with_point(char *out, guint64 digits, int count, int point)
{
    if (point >= count)
        return put_digits(out, digits * small_power(point - count), point);
    char *end = put_digits(out + 1, digits, count);
    for (int i = 0; i < point; i++)
        out[i] = out[i + 1];
    out[point] = '.';
    return end;
}

/* Uses an exponent below 0.0001, and past `widest` digits before the point. */
static NumberText lay_out(bool negative, Decimal decimal, int widest)
{
    NumberText result = {"-"};
    char *out = result.text + negative;
    decimal = without_trailing_zeros(decimal);
    int count = count_digits(decimal.digits), point = count + decimal.exponent;
    if (point < -3 || point > widest) {
        out = put_with_point(out, decimal.digits, count, 1);
        *out++ = 'e';
        if (point < 1)
            *out++ = '-';
        guint64 size = (guint64)abs(point - 1);
        put_digits(out, size, count_digits(size));
    } else if (point > 0) {
        put_with_point(out, decimal.digits, count, point);
    } else {
        out[0] = '0';
        out[1] = '.';
        put_digits(out + 2, decimal.digits, count - point);
    }
    return result;
}

static NumberText special(double value)
{
    if (isnan(value))
        return (NumberText){"undefined"};
    if (isinf(value))
        return value > 0 ? (NumberText){"∞"} : (NumberText){"-∞"};
    return (NumberText){"0"};
}

NumberText number_shortest(double value)
{
    if (value == 0 || !isfinite(value))
        return special(value);
    return lay_out(value < 0, shortest_decimal(fabs(value)), 16);
}

NumberText number_rounded(double value, int digits)
{
    if (value == 0 || !isfinite(value))
        return special(value);
    digits = CLAMP(digits, 1, 17);
    Decimal decimal = shortest_decimal(fabs(value));
    int dropped = count_digits(decimal.digits) - digits;
    if (dropped > 0) {
        guint64 unit = small_power(dropped);
        decimal = (Decimal){(decimal.digits + unit / 2) / unit, decimal.exponent + dropped};
        if (decimal.exponent == -digits && decimal.digits == small_power(digits))
            decimal.digits--;
    }
    return lay_out(value < 0, decimal, MAX(digits, 6));
}

NumberText number_whole(guint64 count)
{
    NumberText result = {""};
    put_digits(result.text, count, count_digits(count));
    return result;
}

NumberText number_grouped(guint64 count)
{
    NumberText digits = number_whole(count), result = {""};
    char *out = result.text;
    for (size_t i = 0, length = strlen(digits.text); i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits.text[i];
    }
    return result;
}

char *number_fraction(const fmpq_t fraction)
{
    size_t size =
        fmpz_sizeinbase(fmpq_numref(fraction), 10) + fmpz_sizeinbase(fmpq_denref(fraction), 10) + 4;
    return fmpq_get_str(g_malloc(size), 10, fraction);
}

char *number_decimal_or_fraction(const fmpq_t fraction)
{
    fmpz_t scaled;
    fmpz_init(scaled);
    flint_bitcnt_t places = fmpz_bits(fmpq_denref(fraction));
    fmpz_set_ui(scaled, 10);
    fmpz_pow_ui(scaled, scaled, places);
    if (fmpz_is_one(fmpq_denref(fraction)) || !fmpz_divisible(scaled, fmpq_denref(fraction))) {
        fmpz_clear(scaled);
        return number_fraction(fraction);
    }
    fmpz_divexact(scaled, scaled, fmpq_denref(fraction));
    fmpz_mul(scaled, scaled, fmpq_numref(fraction));
    fmpz_abs(scaled, scaled);
    g_autofree char *digits = fmpz_get_str(g_malloc(fmpz_sizeinbase(scaled, 10) + 2), 10, scaled);
    fmpz_clear(scaled);

    GString *text = g_string_new(fmpq_sgn(fraction) < 0 ? "-" : "");
    for (size_t length = strlen(digits); length <= places; length++)
        g_string_append_c(text, '0');
    g_string_append(text, digits);
    g_string_insert_c(text, (gssize)(text->len - places), '.');
    while (text->str[text->len - 1] == '0')
        g_string_truncate(text, text->len - 1);
    return g_string_free(text, FALSE);
}
