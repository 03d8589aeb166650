/* unpivoted.c - L and U in place, by row operations with no pivoting, on a flat array. */
#include "common.h"

static void factor(size_t n, double *a)
{
    for (size_t k = 0; k < n; k++) {
        /* by hand: omp parallel for if (n - k > 100) */
        for (size_t i = k + 1; i < n; i++) {
            a[i * n + k] /= a[k * n + k];
            /* by hand: omp simd */
            for (size_t j = k + 1; j < n; j++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
        }
    }
}

int main(int argc, char **argv)
{
    const size_t n = argument(argc, argv, 1, 1500);
    double *a = random_doubles(1, n * n);
    for (size_t i = 0; i < n; i++)
        a[i * n + i] += (double)n;

    const double start = now();
    factor(n, a);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n * n, a[e]);
    free(a);
    return 0;
}
