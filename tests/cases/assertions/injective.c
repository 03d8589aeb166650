#include <stdio.h>
#define N 500

static double total[N], part[N];
static int permutation[N], bucket[N];

static void scatter(int n)
{
#pragma c2omp injective(permutation)
    for (int i = 0; i < n; i++) /* expect: asserted */
        total[permutation[i]] = total[permutation[i]] / 2 + part[i];

    /* It says nothing of another array, nor of two different entries. */
#pragma c2omp injective(permutation)
    for (int i = 0; i < n; i++) /* expect: serial */
        total[bucket[i]] = total[bucket[i]] / 2 + part[i];
#pragma c2omp injective(permutation)
    for (int i = 1; i < n; i++) /* expect: serial */
        total[permutation[i]] = total[permutation[i - 1]] / 2 + part[i];
#pragma c2omp injective(permutation)
    for (int i = 0; i < n; i++) /* expect: serial */
        total[permutation[i / 2]] = total[permutation[i / 2]] / 2 + part[i];
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        permutation[i] = i * 7 % N;
        bucket[i] = i % 9;
        part[i] = i % 13;
    }
    scatter(N);
    for (int i = 0; i < N; i += 11)
        printf("%.17g\n", total[i]);
    return 0;
}
