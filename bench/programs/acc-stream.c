/* acc-stream.c - Copy, scale, add and triad over arrays that no cache holds, in OpenACC. */
#include "common.h"

static void sweep(int n, double factor, double *a, double *b, double *c)
{
#pragma acc parallel loop gang vector present(a [0:n], c [0:n])
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        c[i] = a[i];
#pragma acc parallel loop gang vector present(b [0:n], c [0:n])
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        b[i] = factor * c[i];
#pragma acc parallel loop gang vector present(a [0:n], b [0:n], c [0:n])
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        c[i] = a[i] + b[i];
#pragma acc parallel loop gang vector present(a [0:n], b [0:n], c [0:n])
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        a[i] = b[i] + factor * c[i];
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 10000000), sweeps = argument(argc, argv, 2, 12);
    double *a = random_doubles(1, (size_t)n), *b = random_doubles(2, (size_t)n);
    double *c = random_doubles(3, (size_t)n);

    const double start = now();
#pragma acc data copy(a [0:n], b [0:n], c [0:n])
    for (int round = 0; round < sweeps; round++)
        sweep(n, 0.41, a, b, c);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n, a[e] + b[e] + c[e]);
    free(a);
    free(b);
    free(c);
    return 0;
}
