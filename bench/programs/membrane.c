/* membrane.c - Jacobi sweeps on row tables that swap: a 2-D stencil in helpers, out of the cache.
 */
#include "common.h"

static void smooth(int n, double **from, double **to)
{
    /* by hand: omp parallel for */
    for (int i = 1; i < n - 1; i++)
        /* by hand: omp simd */
        for (int j = 1; j < n - 1; j++)
            to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
}

static void mirror_edges(int n, double **grid)
{
    for (int j = 0; j < n; j++) {
        grid[0][j] = grid[1][j];
        grid[n - 1][j] = grid[n - 2][j];
    }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 3000), steps = argument(argc, argv, 2, 60);
    if (n < 3)
        return EXIT_FAILURE;
    double **old = allocate(n, sizeof *old), **new = allocate(n, sizeof *new);
    for (int i = 0; i < n; i++) {
        old[i] = random_doubles(i, n);
        new[i] = random_doubles(i, n);
    }

    const double start = now();
    for (int step = 0; step < steps; step++) {
        smooth(n, old, new);
        mirror_edges(n, new);
        double **swap = old;
        old = new;
        new = swap;
    }
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, n, old[r][c]);
    for (int i = 0; i < n; i++) {
        free(old[i]);
        free(new[i]);
    }
    free((void *)old);
    free((void *)new);
    return 0;
}
