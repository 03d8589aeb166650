#include "support/algorithms/random.h"

static uint64_t next_bits(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

size_t random_below(Random *random, size_t limit)
{
    return (size_t)(next_bits(random) % limit);
}

double random_fraction(Random *random)
{
    return (double)(next_bits(random) >> 11) * 0x1p-53;
}
