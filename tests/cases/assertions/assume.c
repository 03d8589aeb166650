#include <stdio.h>
#define N 400

struct shape {
    int columns, stride;
};

static double cells[4 * N];
int verbose, size[2];

static void shift(int n, int gap)
{
#pragma c2omp assume(gap >= n)
    for (int i = 0; i < n; i++) /* expect: asserted */
        cells[i + gap] = cells[i] + 1;

    /* True, but not enough. */
#pragma c2omp assume(gap >= n)
    for (int i = 0; i < 2 * n; i++) /* expect: serial */
        cells[i + gap] = cells[i] + 2;
}

static void fill_rows(int rows, const struct shape *shape)
{
#pragma c2omp assume(shape->columns <= shape->stride && size[0] >= 0)
    for (int i = 0; i < rows; i++) /* expect: asserted */
        for (int j = 0; j < shape->columns; j++)
            cells[i * shape->stride + j] += i - j;
}

static void quietly(int n)
{
#pragma c2omp assume(!verbose)
    for (int i = 0; i < n; i++) { /* expect: asserted */
        if (verbose)
            printf("at %d\n", i);
        cells[i] *= 3;
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    verbose = argc > 1;
    const struct shape shape = {argc + 6, argc + 8};
    shift(N / argc, N + argc);
    fill_rows(100, &shape);
    quietly(4 * N);
    for (int i = 0; i < 4 * N; i += 29)
        printf("%g\n", cells[i]);
    return 0;
}
