/* power.c - The power method: a dense matrix times a vector, again and again. */
#include "common.h"

#include <math.h>

static void multiply(int size, const double *matrix, const double *x, double *y)
{
    /* by hand: omp parallel for */
    for (int i = 0; i < size; i++) {
        double sum = 0;
        /* by hand: omp simd reduction(+ : sum) */
        for (int j = 0; j < size; j++)
            sum += matrix[i * size + j] * x[j];
        y[i] = sum;
    }
}

int main(int argc, char **argv)
{
    const int size = argument(argc, argv, 1, 1200), rounds = argument(argc, argv, 2, 250);
    double *matrix = random_doubles(1, (size_t)size * size);
    double *x = random_doubles(2, size), *y = allocate(size, sizeof *y);

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        multiply(size, matrix, x, y);
        const double scale = 1 / fabs(y[0]);
        for (int i = 0; i < size; i++)
            x[i] = scale * y[i];
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, size, x[e]);
    free(matrix);
    free(x);
    free(y);
    return 0;
}
