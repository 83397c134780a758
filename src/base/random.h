/* Seeded random numbers (xoshiro256++), the same on every machine. Copy one to replay it. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t word[4];
} Random;

/* Streams of one seed are independent: give each restart or walker its own. */
Random random_seeded(uint64_t seed, uint64_t stream);

static inline uint64_t random_bits(Random *random)
{
    uint64_t *w = random->word;
    uint64_t sum = w[0] + w[3];
    uint64_t result = (sum << 23 | sum >> 41) + w[0];
    uint64_t shifted = w[1] << 17;
    w[2] ^= w[0];
    w[3] ^= w[1];
    w[1] ^= w[2];
    w[0] ^= w[3];
    w[2] ^= shifted;
    w[3] = w[3] << 45 | w[3] >> 19;
    return result;
}

/* Uniform in [0, 1). */
static inline double random_unit(Random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* Uniform in [0, bound). */
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((unsigned __int128)random_bits(random) * bound) >> 64);
}
