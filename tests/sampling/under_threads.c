// Each thread of a loop of batches has its own copy of a global seed, which a helper names.
#include <stdio.h>

static unsigned long seed;
static long hits[40];

static double uniform(void)
{
    seed = seed * 16807 % 2147483647;
    return seed / 2147483647.0;
}

static long batch_of(int count)
{
    long inside = 0;
    for (int i = 0; i < count; i++) {
        const double x = uniform(), y = uniform();
        inside += x * x + y * y < 1;
    }
    return inside;
}

int main(void)
{
    for (int batch = 0; batch < 40; batch++) {
        seed = 1 + batch;
        hits[batch] = batch_of(3000);
    }
    long total = 0;
    for (int batch = 0; batch < 40; batch++) {
        seed = 77 + batch;
        for (int i = 0; i < 3000; i++)
            total += uniform() < 0.3;
    }
    printf("%ld %ld %ld %lu\n", hits[0], hits[39], total, seed);
    return 0;
}
