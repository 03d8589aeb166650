// Loops that the user has parallelized, in this build or in another, are left as they are.
// also-build: -DUSE_THREADS
#include <stdio.h>

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static int a[50][50], own;
#pragma omp threadprivate(own)

static void fill(int *row, int seed)
{
    for (int j = 0; j < 50; j++)
        row[j] += seed + j;
}

int main(void)
{
#pragma omp parallel for collapse(2)
    for (int i = 0; i < 50; i++)
        for (int j = 0; j < 50; j++)
            a[i][j] = i * j;
#ifdef USE_THREADS
#pragma omp parallel for collapse(2)
#endif
    for (int i = 0; i < 50; i++)
        for (int j = 0; j < 50; j++)
            a[i][j] += i;
#pragma omp parallel for
    for (int i = 0; i < 50; i++)
        fill(a[i], i);
#pragma GCC unroll 4
    for (int i = 0; i < 50; i++)
        a[i][0]++;
    own = 4;
    for (int i = 0; i < 50; i++) // expect: serial
        a[i][1] += own;
    for (int i = 0; i < 50; i++) // expect: parallel
        a[i][2] += 5;
    show("a", a, sizeof a);
    return 0;
}
