// Another build changes a helper, a constant, a type and what is read afterwards.
// also-build: -DOTHER
#include <stdio.h>

#ifdef OTHER
#define FACTOR 69069
#define LIMIT 300.5
typedef unsigned long Word;
#else
#define FACTOR 1664525
#define LIMIT 300
typedef unsigned Word;
#endif

static unsigned seed = 1;
static Word word = 1;
static const unsigned factor = FACTOR;

static unsigned mixed(void)
{
    seed = seed * 22695477 + 1;
#ifdef OTHER
    seed ^= seed >> 9;
#endif
    return seed >> 22;
}

static unsigned typed(void)
{
    word = word * 22695477 + 1;
    return (unsigned)(word >> 22);
}

static unsigned named(void)
{
    return (seed = seed * factor + 1) >> 22;
}

int main(void)
{
    long sum = 0;
    unsigned drawn = 0;
    for (int i = 0; i < 3000; i++) // expect: kernel
        sum += mixed();
    for (int i = 0; i < 3000; i++) // expect: kernel
        sum += typed();
    for (int i = 0; i < 3000; i++) // expect: kernel
        sum += named();
    for (int i = 0; i < 3000; i++) { // expect: kernel
        seed = seed * FACTOR + 1;
        sum += (seed >> 22) + 0.25 < LIMIT;
    }
    for (int i = 0; i < 3000; i++) { // expect: kernel
        drawn = seed = seed * 5 + 1;
        sum += drawn >> 22;
    }
#ifdef OTHER
    printf("%u\n", drawn);
#endif
    printf("%ld %u\n", sum, seed);
    return 0;
}
