#include "base/number_powers.h"

#include <glib.h>
#include <gmp.h>

static Unsigned128 leading_bits(const mpz_t number, mpz_t scratch)
{
    guint64 words[2];
    mpz_fdiv_q_2exp(scratch, number, mpz_sizeinbase(number, 2) - 128);
    mpz_export(words, NULL, 1, sizeof words[0], 0, 0, scratch);
    return (Unsigned128)words[0] << 64 | words[1];
}

static void fill(Unsigned128 *powers)
{
    mpz_t power, scratch;
    mpz_inits(power, scratch, NULL);
    mpz_ui_pow_ui(power, 2, 128);
    for (int e = 0; e <= POWER_MAX; e++, mpz_mul_ui(power, power, 10))
        powers[e] = leading_bits(power, scratch);
    mpz_ui_pow_ui(power, 2, 128 + 4 * -POWER_MIN);
    for (int e = 0; e >= POWER_MIN; e--, mpz_fdiv_q_ui(power, power, 10))
        powers[e] = leading_bits(power, scratch);
    mpz_clears(power, scratch, NULL);
}

const Unsigned128 *powers_of_ten(void)
{
    static Unsigned128 table[POWER_MAX - POWER_MIN + 1];
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        fill(table - POWER_MIN);
        g_once_init_leave(&filled, 1);
    }
    return table - POWER_MIN;
}
