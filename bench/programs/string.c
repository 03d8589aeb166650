/* string.c - A plucked string: a 1-D wave equation whose three buffers rotate, far out of the
 * cache. */
#include "common.h"

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 6000000), steps = argument(argc, argv, 2, 80);
    double *past = random_doubles(1, n), *present = random_doubles(1, n);
    double *future = random_doubles(1, n);

    const double start = now();
    for (int step = 0; step < steps; step++) {
        /* by hand: omp parallel for simd */
        for (int i = 1; i < n - 1; i++)
            future[i] = 2 * present[i] - past[i] +
                        0.25 * (present[i - 1] - 2 * present[i] + present[i + 1]);
        future[0] = 0;
        future[n - 1] = future[n - 2];
        double *spare = past;
        past = present;
        present = future;
        future = spare;
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n, present[e]);
    free(past);
    free(present);
    free(future);
    return 0;
}
