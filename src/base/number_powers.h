/* Powers of ten to 128 bits, which reading and printing doubles both multiply by. */
#pragma once

typedef unsigned __int128 Unsigned128;

#define POWER_MIN (-342)
#define POWER_MAX 324

/* Entry e, from POWER_MIN to POWER_MAX, is the first 128 bits of 10^e, rounded down. */
const Unsigned128 *powers_of_ten(void);

/* The floor of log2(10^e), for e in that range. */
static inline int power_binary_exponent(int e)
{
    return (e * 1741647) >> 19;
}
