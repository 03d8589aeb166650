/* Directives that #if chooses. Another build gets its own pragma on the original loop. */
// also-build: -DOTHER
#include <stdio.h>
#define N 300
static int from[N];
static long a[N][N], b[N];

int main(void)
{
    long t = 0, sum = 0;
    for (int i = 0; i < N; i++)
        from[i] = (7 * i + 3) % N;
#ifndef OTHER
#pragma acc parallel loop gang
#else
#pragma acc kernels loop
#endif
    for (int i = 0; i < N; i++) /* expect: parallel */
#pragma acc loop vector
        for (int j = 0; j < N; j++)
            a[from[i]][j] = i + j;

#ifndef OTHER
#pragma acc parallel loop
#else
#pragma omp parallel for collapse(2)
#endif
    for (int i = 0; i < N; i++) /* expect: parallel */
        for (int j = 0; j < N; j++)
            a[i][j] *= 3;

#ifdef _OPENACC
#pragma acc parallel loop reduction(+:sum)
#elif defined _OPENMP
#pragma omp parallel for reduction(+:sum)
#endif
    for (int i = 0; i < N; i++) /* expect: parallel */
        sum += a[i][from[i]];

    /* The claim is false in the other build, which does not make it. */
#ifdef OTHER
    for (int i = 0; i < N; i++)
        from[i] = i % 2;
#endif
#ifndef OTHER
#pragma acc parallel loop
#else
#pragma acc serial loop
#endif
    for (int i = 0; i < N; i++) /* expect: parallel */
        for (int j = 0; j < N; j++)
            b[from[i]] = (b[from[i]] * 3 + a[i][j]) % 1009;

    /* A directive that is translated literally would hold in the other build too. */
    int room[4];
#ifndef OTHER
#pragma acc parallel loop firstprivate(room)
#else
#pragma acc serial loop
#endif
    for (int i = 0; i < N; i++) { /* expect: untouched */
        room[from[i] % 4] = i;
        b[from[i]] = (b[from[i]] * 3 + room[from[i] & 3]) % 1009;
    }

#ifndef OTHER
#pragma acc parallel firstprivate(t)
    {
#else
#pragma acc kernels
    {
#endif
        t = 2;
#pragma acc loop
        for (int i = 0; i < N; i++) /* expect: parallel */
            b[i] += t;
    }
    printf("%ld %ld %ld %d\n", sum, b[0], b[N - 1], t >= 0);
    return 0;
}
