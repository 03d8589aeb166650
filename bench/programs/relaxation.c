/* relaxation.c - Over-relaxed Gauss-Seidel sweeps for Poisson's equation, in place.
 * No loop is independent as it stands, so there is no pragma to place by hand. */
#include "common.h"

static void relax(int n, int sweeps, double omega, double u[n][n], double source[n][n])
{
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++) {
                const double around = u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1];
                u[i][j] += omega * (0.25 * (around + source[i][j]) - u[i][j]);
            }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 1000), sweeps = argument(argc, argv, 2, 40);
    double(*u)[n] = allocate(n, sizeof *u);
    double(*source)[n] = allocate(n, sizeof *source);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            u[i][j] = noise(1, i * n + j);
            source[i][j] = noise(2, i * n + j) - 0.5;
        }

    const double start = now();
    relax(n, sweeps, 1.5, u, source);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, n, u[r][c]);
    free(u);
    free(source);
    return 0;
}
