/* symmetric.c - A symmetric matrix, of which only the lower triangle is kept, times many vectors.
 */
#include "common.h"

static void apply(int n, int count, const double *lower, const double *x, double *y)
{
    /* by hand: omp parallel for schedule(dynamic, 64) */
    for (int c = 0; c < count; c++)
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < i; k++) {
                y[i * count + c] += lower[i * n + k] * x[k * count + c];
                y[k * count + c] += lower[i * n + k] * x[i * count + c];
            }
            y[i * count + c] += lower[i * n + i] * x[i * count + c];
        }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 600), count = argument(argc, argv, 2, 700);
    double *lower = random_doubles(1, (size_t)n * n), *x = random_doubles(2, (size_t)n * count);
    double *y = allocate((size_t)n * count, sizeof *y);

    const double start = now();
    apply(n, count, lower, x, y);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, count, y[r * count + c]);
    free(lower);
    free(x);
    free(y);
    return 0;
}
