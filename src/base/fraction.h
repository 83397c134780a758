/* A FLINT fraction that clears itself: g_auto(Fraction) half = FRACTION(1, 2). */
#pragma once

#include <flint/fmpq.h>
#include <glib.h>

typedef fmpq Fraction;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fraction, fmpq_clear)

/* Small whole numbers in lowest terms. */
#define FRACTION(numerator, denominator) ((Fraction){numerator, denominator})
