#include "base/random.h"

/* SplitMix64: spreads neighbouring seeds over the whole state. */
static uint64_t next_scrambled(uint64_t *counter)
{
    uint64_t z = *counter += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

Random random_seeded(uint64_t seed, uint64_t stream)
{
    uint64_t counter = next_scrambled(&seed) ^ stream;
    counter = next_scrambled(&counter);
    Random random;
    for (int i = 0; i < 4; i++)
        random.word[i] = next_scrambled(&counter);
    return random;
}
