/* Only the programmer knows that the segments do not overlap. */
#include <stdio.h>
#define N 400

static int first[N + 1];
static double values[8 * N];

static double scale_segments(int count, const int *start, double *value)
{
    double total = 0, factor;
#pragma c2omp independent
    for (int s = 0; s < count; s++) { /* expect: asserted */
        factor = s % 3 + 1;
        value[start[s] / 2 * 2] += factor;
        total += factor;
    }
    /* The assertion is about one loop only. */
#pragma c2omp independent
    for (int s = 0; s < count; s++) /* expect: asserted */
        for (int k = 1; k < 4; k++) /* expect: serial */
            value[start[s] / 2 * 2 + k] += value[start[s] / 2 * 2 + k - 1];
    return total;
}

int main(void)
{
    for (int s = 0; s < N; s++)
        first[s + 1] = first[s] + 4 + s % 3 * 2;
    printf("%g\n", scale_segments(N, first, values));
    for (int i = 0; i < 8 * N; i += 37)
        printf("%g\n", values[i]);
    return 0;
}
