/* tiny-rows.c - A lopsided product: a million points of three coordinates, times a 3 x 3 matrix. */
#include "common.h"

void transform(int count, int n, const double *points, const double *matrix, double *moved)
{
    /* by hand: omp parallel for */
    for (int p = 0; p < count; p++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += points[p * n + k] * matrix[k * n + j];
            moved[p * n + j] = sum;
        }
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 1000000), n = argument(argc, argv, 2, 3);
    const int steps = argument(argc, argv, 3, 15);
    const size_t values = (size_t)count * n;
    double *points = random_doubles(1, values), *moved = random_doubles(2, values);
    double *matrix = allocate((size_t)n * n, sizeof *matrix);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            matrix[i * n + j] = (i == j) + 0.1 * (noise(i, j) - 0.5);

    const double start = now();
    for (int step = 0; step < steps; step++) {
        transform(count, n, points, matrix, moved);
        transform(count, n, moved, matrix, points);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, values, points[e]);
    free(points);
    free(moved);
    free(matrix);
    return 0;
}
