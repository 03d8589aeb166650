/* harness.h - Runs the random programs of tests/random-device.sh. */
#ifndef TESTS_RANDOM_DEVICE_HARNESS_H
#define TESTS_RANDOM_DEVICE_HARNESS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Unsigned, so that nothing overflows and sums are exact in any order. */
typedef unsigned T;

enum { N = 12, AREA = N * N };

typedef struct {
    int n;
    T *now, *next;
    T own[N];
} Grid;

static inline T digest(T sum, const T *values, int count)
{
    for (int i = 0; i < count; i++)
        sum = sum * 31 + values[i];
    return sum;
}

static inline void run(int number, T (*program)(int n, int mode))
{
    printf("program %d: %u %u %u\n", number, program(N, 0), program(7, 1), program(2, 2));
    fflush(stdout);
}

#endif
