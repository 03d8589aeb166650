/* random.h - Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef SUPPORT_ALGORITHMS_RANDOM_H
#define SUPPORT_ALGORITHMS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* starts as the seed */
} Random;

/* In [0, limit). */
size_t random_below(Random *random, size_t limit);

/* In [0, 1). */
double random_fraction(Random *random);

#endif
