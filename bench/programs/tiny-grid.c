/* tiny-grid.c - A stencil on a 10 x 10 row table, for very many steps. */
#include "common.h"

void diffuse(int n, double **from, double **to)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            to[i][j] = from[i][j] + 1e-6 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] +
                                            from[i][j + 1] - 4 * from[i][j]);
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 10), steps = argument(argc, argv, 2, 3000000);
    double **even = allocate(n, sizeof *even), **odd = allocate(n, sizeof *odd);
    for (int i = 0; i < n; i++) {
        even[i] = random_doubles(i, n);
        odd[i] = random_doubles(i, n);
    }

    const double start = now();
    for (int step = 0; step < steps; step++) {
        diffuse(n, even, odd);
        diffuse(n, odd, even);
    }
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, n, even[r][c]);
    for (int i = 0; i < n; i++) {
        free(even[i]);
        free(odd[i]);
    }
    free((void *)even);
    free((void *)odd);
    return 0;
}
