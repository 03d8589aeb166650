// Generators of several moduli, inline and in helpers. Counts and final seeds must be exact.
// also-build: -DTRIALS=777
#include <stdint.h>
#include <stdio.h>

#ifndef TRIALS
#define TRIALS 20011
#endif

typedef struct {
    int calls;
    uint64_t state;
} Source;

static unsigned long next = 1;

static int small(void)
{
    next = next * 1103515245 + 12345;
    return (unsigned)(next / 65536) % 32768;
}

static double uniform(Source *source)
{
    source->calls++;
    source->state = source->state * 6364136223846793005u + 1442695040888963407u;
    return (source->state >> 11) * (1.0 / 9007199254740992.0);
}

static long circle(Source *source, int count)
{
    long hits = 0;
    for (int i = 0; i < count; i++) { // expect: kernel
        const double x = uniform(source), y = uniform(source);
        if (x * x + y * y > 1)
            continue;
        hits++;
    }
    return hits;
}

/* A seed beyond the modulus fails the check. */
static long prime(long seed, int count)
{
    long odd = 0;
    for (int i = 1; i <= count; i += 3) { // expect: kernel
        seed = (seed * 48271 + 11) % 2147483647;
        odd += seed & 1;
    }
    printf("%ld ", seed);
    return odd;
}

static unsigned given(unsigned seed, unsigned multiplier, unsigned increment)
{
    int below = 0, i;
    for (i = 0; i < 5000; i++) { // expect: kernel
        seed *= multiplier;
        seed += increment;
        seed &= 0xffffff;
        below -= seed < 0x400000 ? 2 : -1;
    }
    printf("%d %d ", below, i);
    return seed;
}

int main(void)
{
    static const int counts[] = {-3, 0, 1, 2, 255, 256, 257, 1500};
    Source source = {0, 42};
    for (int c = 0; c < 8; c++) {
        printf("%ld ", circle(&source, counts[c]));
        printf("%d %llu ", source.calls, (unsigned long long)source.state);
        printf("%ld ", prime(7, counts[c]));
        printf("%ld ", prime(-7, counts[c]));
        printf("%ld\n", prime(5000000000, counts[c]));
    }
    printf("%u\n", given(5, 1140671485, 12820163));
    printf("%u\n", given(0xf0000005, 69069, 1));

    long totals[13] = {0};
    static int wide[3000];
    int die, latest = -1, never = -1;
    for (long roll = 0; roll < TRIALS; roll++) { // expect: kernel
        int total = 0;
        for (die = 0; die < 2; die++)
            total += 1 + small() % 6;
        totals[total]++;
        wide[small() % 3000] += total;
        if (total == 12)
            latest = (int)roll;
        if (total > 12)
            never = total;
    }
    for (int total = 0; total < 13; total++)
        printf("%ld %d ", totals[total], wide[total * 240]);
    printf("%d %d %d %lu\n", die, latest, never, next);
    return 0;
}
