/* The arrays are slices of one pool, and the extent of `from` is unknown. */
#include <stdio.h>
#define N 500

static double pool[3 * N];
static int pick[N];

#pragma c2omp noalias(to, from)
static void gather(int n, double *to, const double *from)
{
    for (int i = 0; i < n; i++) /* expect: asserted */
        to[i] = from[pick[i] * pick[i] % n] + 1;
    {
        /* Another `from`, of which nothing is said. */
        const double *from = to + 1;
        for (int i = 0; i < n - 1; i++) /* expect: serial */
            to[i] += from[pick[i] * pick[i] % (n - 1)];
    }
}

#pragma c2omp noalias(to, from)
static void shadowed_inside(int n, double *to, const double *from)
{
    to[0] = from[0];
    for (int i = 1; i < n; i++) { /* expect: serial */
        const double *from = to;
        to[i] += from[pick[i] * pick[i] % i];
    }
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        pick[i] = i * 7 % N;
        pool[i] = i % 11;
    }
    gather(N, pool + N, pool);
    shadowed_inside(N, pool + 2 * N, pool + N);
    for (int i = N; i < 3 * N; i += 13)
        printf("%g\n", pool[i]);
    return 0;
}
