/* Loops that must keep their order, whatever their directives say or seem to say. */
#include <stdio.h>
#include <stdlib.h>
#define N 2000
static unsigned a[N], b[N], from[N];

static void shift(unsigned *to, const unsigned *source, int are_apart)
{
#pragma acc parallel loop if(are_apart)
    for (int i = 0; i < N - 1; i++)
        to[from[i]] = source[i] + 1;
}

static void mix(unsigned *room)
{
#pragma acc parallel loop private(room)
    for (int i = 0; i < N; i++) { /* expect: untouched */
        for (int j = 0; j <= (int)(a[i] % 4); j++)
            room[j] = a[i] >> j;
        b[from[i]] += room[a[i] % 4 / 2];
    }
}

static void backwards(int n)
{
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        for (int j = n - i; j <= n; j++)
            b[n - 1 - i] += 3 * b[j];
}

int main(void)
{
    unsigned previous = 1, ring[4] = {1, 2, 3, 4};
    for (int i = 0; i < N; i++)
        from[i] = (unsigned)i;
#pragma acc parallel loop
    for (int i = 1; i < N; i++) /* expect: untouched */
        a[i] = a[i - 1] * 3 + 1;
#pragma acc parallel loop copy(previous)
    for (int i = 0; i < N; i++) { /* expect: untouched */
        b[i] = previous;
        previous = a[i] * previous + 1;
    }
#pragma acc serial loop gang
    for (int i = 1; i < N; i++) /* expect: untouched */
        b[from[i]] += b[from[i - 1]] * 5;
#pragma acc parallel loop auto
    for (int i = 1; i < N; i++) /* expect: untouched */
        b[from[i]] += b[from[i - 1]] * 7;
#pragma acc kernels loop gang vector
    for (int i = 1; i < N; i++) /* expect: untouched */
        b[from[i]] += b[from[i - 1]] * 9;
#pragma acc parallel loop gang num_gangs(1)
    for (int i = 1; i < N; i++) /* expect: untouched */
        b[from[i]] += b[from[i - 1]] * 11;
#pragma acc parallel loop independent device_type(multicore) seq
    for (int i = 1; i < N; i++) /* expect: untouched */
        b[from[i]] += b[from[i - 1]] * 13;
#pragma acc parallel loop
    for (int i = 0; i < N; i++) /* expect: untouched */
        a[i] += (unsigned)rand();
#pragma acc parallel firstprivate(ring)
    {
        unsigned *own = ring;
#pragma acc loop gang
        for (int i = 0; i < N; i++) { /* expect: untouched */
            own[a[i] % 4] = a[i];
            b[i] += ring[a[i] % 4];
        }
    }
    mix(ring);
    backwards(50 + (int)(ring[0] % 4));
    shift(a + 1, a, 0);
    shift(a, b, 1);
    for (int i = 1; i < N; i++)
        a[i] = a[i] * 31 + a[i - 1] + b[i];
    printf("%u\n", a[N - 1]);
    return 0;
}
