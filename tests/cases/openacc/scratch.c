/* Private arrays, sections, structs and scalars whose address is taken. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#define N 300
static double in[N], out[N];
struct pair { double low, high; };

static void split(double x, double *whole, double *rest)
{
    *whole = (int)x;
    *rest = x - *whole;
}

int main(int argc, char **argv)
{
    const int width = 7 + argc;
    double row[8], whole, rest, sign = 0, *work = malloc(sizeof *work * (size_t)width);
    struct pair bounds;
    int i, k;
    assert(argv && work);
    for (i = 0; i < N; i++)
        in[i] = i * 0.75;
#pragma acc parallel loop private(row, bounds, whole, rest)
    for (i = 0; i < N; i++) { /* expect: parallel */
        for (k = 0; k < 8; k++)
            row[(k * 3 + i) % 8] = in[i] + k;
        split(row[i % 5], &whole, &rest);
        bounds.low = whole, bounds.high = rest;
        out[i] = bounds.low - bounds.high;
    }
#pragma acc parallel private(work[0:width])
    {
#pragma acc loop gang
        for (i = 0; i < N; i++) { /* expect: parallel */
            if (i % 7 == 3)
                continue;
#pragma acc loop vector
            for (k = 0; k < width; k++)
                work[width - 1 - k] = in[i] * k;
            out[i] += work[i % width];
        }
    }
#pragma acc parallel loop
    for (i = 0; i < N; i++) { /* expect: asserted */
        if (in[i] > 9)
            sign = i % 2 ? 1 : -1;
        out[i] *= 2;
        if (in[i] > 10)
            out[i] *= sign;
    }
    for (i = 1; i < N; i++)
        out[i] += out[i - 1] / 2;
    printf("%.9g\n", out[N - 1] + out[N / 2]);
    free(work);
    return 0;
}
