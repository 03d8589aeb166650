// The polar method as textbooks write it, and rejection loops whose rounds are not alike.
// fp: exact
#include <math.h>
#include <stdio.h>

static unsigned long seed = 11;

static double uniform(void)
{
    seed = seed * 16807 % 2147483647;
    return seed / 2147483647.0;
}

static double normal(void)
{
    double u, v, square = 2;
    do {
        u = 2 * uniform() - 1;
        v = 2 * uniform() - 1;
        square = u * u + v * v;
    } while (square >= 1 || square == 0);
    return u * sqrt(-2 * log(square) / square);
}

static void price(int paths)
{
    double sum = 0;
    for (int path = 0; path < paths; path++) // expect: kernel
        sum += fmax(100 * exp(0.2 * normal()) - 95, 0);
    printf("%a %lu\n", sum, seed);
}

static void count(int points)
{
    int bins[10] = {0}, made = 0, i;
    double x = -1;
    for (i = 0; i < points; i++) { // expect: kernel
        made++;
        do
            x = uniform();
        while (x > 0.1);
        bins[(int)(100 * x)]++;
    }
    printf("%d %d %d %d %a %lu\n", bins[0], bins[9], made, i, x, seed);
}

int main(void)
{
    static const int sizes[] = {0, 1, 2, 256, 5001};
    static double kept[2000];
    for (int size = 0; size < 5; size++) {
        price(sizes[size]);
        count(sizes[size]);
    }
    double sum = 0, x, low = 0;
    long tries = 0;
    int i;
    for (i = 0; i < 2000; i++) // expect: no-kernel
        kept[i] = normal();
    for (i = 0; i < 2000; i++) // expect: no-kernel
        sum += i * normal();
    for (i = 0; i < 2000; i++) { // expect: no-kernel
        sum += normal();
        sum += uniform();
    }
    for (i = 0; i < 2000; i++) { // expect: no-kernel
        sum += seed % 7;
        sum += normal();
    }
    for (i = 0; i < 2000; i++) { // expect: no-kernel
        sum += normal();
        sum += normal();
    }
    for (i = 0; i < 2000; i++) { // expect: no-kernel
        do
            tries++;
        while (uniform() > 0.5);
    }
    for (i = 0; i < 2000; i++) { // expect: no-kernel
        double product = 1;
        do
            product *= uniform();
        while (product > 0.2);
        sum += product;
    }
    for (i = 0; i < 2000; i++) { // expect: no-kernel
        do {
            x = uniform();
            if (x > 0.9)
                low = x;
        } while (x > 0.5);
        sum += x;
    }
    printf("%a %a %a %ld %lu\n", sum, kept[1999], low, tries, seed);
    return 0;
}
