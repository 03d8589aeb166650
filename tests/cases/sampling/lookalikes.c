// None of these loops is a set of independent trials on a congruential stream.
#include <stdio.h>

#define N 3000

static unsigned seed = 1;
static int bins[16];

static unsigned draw(void)
{
    return (seed = seed * 1664525 + 1013904223) >> 20;
}

static unsigned hidden(void)
{
    static unsigned state = 3;
    return (state = state * 69069 + 1) >> 20;
}

/* The two pointers may be one, and then the trial sees what it has only lent. */
static long lend(long *slot, const long *seen)
{
    long sum = 0;
    for (int i = 0; i < N; i++) { // expect: no-kernel
        const long saved = *slot;
        *slot = draw();
        sum += *seen;
        *slot = saved;
    }
    return sum;
}

int main(void)
{
    long sum = 0, place = 0, wide = 5;
    unsigned narrow = 9;
    int i;
    for (i = 0; i < N; i++) // expect: no-kernel
        sum += draw() < 1000 ? draw() : 0;
    for (i = 0; i < N; i++) { // expect: no-kernel
        place += draw() % 3;
        sum += place;
    }
    for (i = 0; i < N; i++) { // expect: no-kernel
        seed = seed * 69069 + i;
        sum += seed >> 20;
    }
    for (i = 0; i < N; i++) { // expect: no-kernel
        seed = seed * 69069 + 1;
        seed ^= seed >> 7;
        sum += seed >> 20;
    }
    for (i = 0; i < N; i++) { // expect: no-kernel
        narrow = narrow * 48271 % 2147483647; /* the product wraps first */
        sum += narrow >> 20;
    }
    for (i = 0; i < N; i++) { // expect: no-kernel
        wide = (wide * 1001 - 70000) % 65536; /* it can be negative */
        sum += wide;
    }
    for (i = 0; i < N; i++) { // expect: no-kernel
        sum += draw();
        seed = seed * 5 + 1; /* another generator on the same state */
    }
    for (i = 0; i < N; i++) // expect: no-kernel
        sum += draw() + draw();
    for (i = 0; i < N; i++) // expect: no-kernel
        sum += hidden();
    for (i = 0; i < N; i++) // expect: no-kernel
        sum += bins[draw() % 16]++;
    for (i = 0; i < N; i++) { // expect: no-kernel
        const unsigned one = draw() % 16, other = draw() % 16;
        const int first = bins[one], second = bins[other];
        bins[one] = first + 1;
        bins[other] = second + 1;
    }
    sum += lend(&place, &place);
    double state = 12345, mean = 0;
    for (i = 0; i < N; i++) { // expect: no-kernel
        const double upper = (int)(state / 1024), lower = state - 1024 * upper;
        double cross = 77 * lower + 301 * upper;
        cross -= 512 * (int)(cross / 512); /* not the base */
        const double product = 1024 * cross + 301 * lower;
        state = product - 1048576.0 * (int)(product / 1048576.0);
        mean += state;
    }
    printf("%ld %u %u %ld %d %.0f\n", sum, seed, narrow, wide, bins[3], mean);
    return 0;
}
