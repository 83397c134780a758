/* Doubles with an exponent that cannot run out: deep chains span thousands of decades. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* digits · 2^(256 · scale), where digits is 0 or of a size in [2^-128, 2^128). Everyday numbers
 * have scale 0, so their arithmetic is that of doubles and a well-predicted branch. */
typedef struct {
    double digits;
    int64_t scale;
} Wide;

#define WIDE_STEP_BITS 256
#define WIDE_ZERO ((Wide){0, 0})
#define WIDE_ONE ((Wide){1, 0})

/* `digits` may be any finite double. */
static inline Wide wide_scaled(double digits, int64_t scale)
{
    for (; fabs(digits) < 0x1p-128; scale--) {
        if (digits == 0)
            return WIDE_ZERO;
        digits *= 0x1p256;
    }
    for (; fabs(digits) >= 0x1p128 && isfinite(digits); scale++)
        digits *= 0x1p-256;
    return (Wide){digits, scale};
}

static inline Wide wide_from(double value)
{
    return wide_scaled(value, 0);
}

/* value · 2^power */
static inline Wide wide_from_power(double value, int64_t power)
{
    Wide wide = wide_from(value);
    return wide_scaled(ldexp(wide.digits, (int)(power % WIDE_STEP_BITS)),
                       wide.scale + power / WIDE_STEP_BITS);
}

/* Becomes 0 or infinite outside the range of doubles. */
static inline double wide_to_double(Wide a)
{
    if (a.scale == 0)
        return a.digits;
    int scale = a.scale < -8 ? -8 : a.scale > 8 ? 8 : (int)a.scale;
    return ldexp(a.digits, scale * WIDE_STEP_BITS);
}

static inline bool wide_is_zero(Wide a)
{
    return a.digits == 0;
}

static inline Wide wide_add(Wide a, Wide b)
{
    if (a.scale == b.scale)
        return wide_scaled(a.digits + b.digits, a.scale);
    if (wide_is_zero(a) || wide_is_zero(b))
        return wide_is_zero(a) ? b : a;
    Wide large = a.scale > b.scale ? a : b, small = a.scale > b.scale ? b : a;
    if (large.scale - small.scale > 1)
        return large;
    return wide_scaled(large.digits + small.digits * 0x1p-256, large.scale);
}

static inline Wide wide_subtract(Wide a, Wide b)
{
    return wide_add(a, (Wide){-b.digits, b.scale});
}

static inline Wide wide_multiply(Wide a, Wide b)
{
    return wide_scaled(a.digits * b.digits, a.scale + b.scale);
}

static inline Wide wide_times(Wide a, double factor)
{
    return wide_multiply(a, wide_from(factor));
}

/* b is not 0. */
static inline Wide wide_divide(Wide a, Wide b)
{
    return wide_scaled(a.digits / b.digits, a.scale - b.scale);
}

/* a / b as a double; b is not 0. */
static inline double wide_ratio(Wide a, Wide b)
{
    return wide_to_double(wide_divide(a, b));
}

static inline bool wide_less(Wide a, Wide b)
{
    return wide_subtract(a, b).digits < 0;
}

static inline Wide wide_max(Wide a, Wide b)
{
    return wide_less(a, b) ? b : a;
}

static inline Wide wide_abs(Wide a)
{
    return (Wide){fabs(a.digits), a.scale};
}

/* The natural logarithm of a >= 0. */
static inline double wide_log(Wide a)
{
    return log(a.digits) + (double)a.scale * WIDE_STEP_BITS * M_LN2;
}
