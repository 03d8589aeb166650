/* basis.c - Contiguous vectors made orthonormal, by the modified Gram-Schmidt method. */
#include "common.h"

#include <math.h>

static void orthonormalize(int count, int length, double *v)
{
    for (int k = 0; k < count; k++) {
        double squares = 0;
        for (int i = 0; i < length; i++)
            squares += v[k * length + i] * v[k * length + i];
        const double norm = sqrt(squares);
        for (int i = 0; i < length; i++)
            v[k * length + i] /= norm;
        /* by hand: omp parallel for */
        for (int j = k + 1; j < count; j++) {
            double along = 0;
            /* by hand: omp simd reduction(+ : along) */
            for (int i = 0; i < length; i++)
                along += v[k * length + i] * v[j * length + i];
            /* by hand: omp simd */
            for (int i = 0; i < length; i++)
                v[j * length + i] -= along * v[k * length + i];
        }
    }
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 800), length = argument(argc, argv, 2, 1500);
    double *v = random_doubles(1, (size_t)count * length);

    const double start = now();
    orthonormalize(count, length, v);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, (size_t)count * length, v[e]);
    free(v);
    return 0;
}
