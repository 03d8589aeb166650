/* elimination.c - Gaussian elimination with partial pivoting, on a variable-length array. */
#include "common.h"

#include <math.h>

static void eliminate(int n, double a[n][n])
{
    for (int k = 0; k < n - 1; k++) {
        int pivot = k;
        for (int i = k + 1; i < n; i++)
            if (fabs(a[i][k]) > fabs(a[pivot][k]))
                pivot = i;
        for (int j = 0; j < n; j++) {
            const double held = a[k][j];
            a[k][j] = a[pivot][j];
            a[pivot][j] = held;
        }
        /* by hand: omp parallel for if (n - k > 100) */
        for (int i = k + 1; i < n; i++) {
            const double factor = a[i][k] / a[k][k];
            a[i][k] = factor;
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * a[k][j];
        }
    }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 1500);
    double(*a)[n] = allocate(n, sizeof *a);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[i][j] = noise(i, j) - 0.5;

    const double start = now();
    eliminate(n, a);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, n, a[r][c]);
    free(a);
    return 0;
}
