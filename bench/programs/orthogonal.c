/* orthogonal.c - The columns of a matrix made orthonormal, by the modified Gram-Schmidt method. */
#include "common.h"

#include <math.h>

static void orthonormalize(int m, int n, double q[m][n], double r[n][n])
{
    for (int k = 0; k < n; k++) {
        double squares = 0;
        for (int i = 0; i < m; i++)
            squares += q[i][k] * q[i][k];
        r[k][k] = sqrt(squares);
        for (int i = 0; i < m; i++)
            q[i][k] /= r[k][k];
        /* by hand: omp parallel for */
        for (int j = k + 1; j < n; j++) {
            double along = 0;
            for (int i = 0; i < m; i++)
                along += q[i][k] * q[i][j];
            r[k][j] = along;
            for (int i = 0; i < m; i++)
                q[i][j] -= along * q[i][k];
        }
    }
}

int main(int argc, char **argv)
{
    const int m = argument(argc, argv, 1, 900), n = argument(argc, argv, 2, 700);
    double(*q)[n] = allocate(m, sizeof *q), (*r)[n] = allocate(n, sizeof *r);
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++)
            q[i][j] = noise(i, j) - 0.5;

    const double start = now();
    orthonormalize(m, n, q, r);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(y, m, x, n, q[y][x]);
    PRINT_GRID_CHECKSUM(y, n, x, n, r[y][x]);
    free(q);
    free(r);
    return 0;
}
