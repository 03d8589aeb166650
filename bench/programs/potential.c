/* potential.c - Jacobi sweeps out of the cache, whose change is tested and printed now and then. */
#include "common.h"

static double sweep(size_t n, const double *from, double *to)
{
    double change = 0;
    /* by hand: omp parallel for reduction(+ : change) */
    for (size_t i = 1; i < n - 1; i++)
        /* by hand: omp simd reduction(+ : change) */
        for (size_t j = 1; j < n - 1; j++) {
            const size_t c = i * n + j;
            to[c] = 0.25 * (from[c - n] + from[c + n] + from[c - 1] + from[c + 1]);
            change += (to[c] - from[c]) * (to[c] - from[c]);
        }
    return change;
}

int main(int argc, char **argv)
{
    const size_t n = argument(argc, argv, 1, 2500);
    const int most_sweeps = argument(argc, argv, 2, 60);
    double *old = random_doubles(1, n * n), *new = random_doubles(1, n * n);

    const double start = now();
    int sweeps = 0;
    while (sweeps++ < most_sweeps) {
        const double change = sweep(n, old, new);
        double *swap = old;
        old = new;
        new = swap;
        if (sweeps % 20 == 0) {
            printf("change %.12g\n", change);
            if (change < 1e-6)
                break;
        }
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n * n, old[e]);
    free(old);
    free(new);
    return 0;
}
