/* A pure function may still read what the loop writes. */
#include <stdio.h>
#define N 300

static double v[N], w[N];

#pragma c2omp pure
static double previous(int i)
{
    return v[i - 1];
}

#pragma c2omp pure
static double entry(const double *array, int i)
{
    if (i * i % 4 == 2)
        puts("impossible");
    return array[i];
}

int main(void)
{
    for (int i = 1; i < N; i++) /* expect: untouched */
        v[i] = previous(i) / 2 + i;
    for (int i = 1; i < N; i++) /* expect: untouched */
        v[i] += entry(v, i - 1) / 2;
    for (int i = 1; i < N; i++) /* expect: asserted */
        w[i] = entry(v, i - 1);
    for (int i = 0; i < N; i += 7)
        printf("%.17g\n", w[i]);
    return 0;
}
