/* decomposition.c - L and U with no pivoting, by Doolittle's method, in tables of rows. */
#include "common.h"

static double **new_table(int n)
{
    double **table = allocate(n, sizeof *table);
    for (int i = 0; i < n; i++)
        table[i] = random_doubles(i, n);
    return table;
}

static void free_table(double **table, int n)
{
    for (int i = 0; i < n; i++)
        free(table[i]);
    free((void *)table);
}

static void decompose(int n, double **a, double **lower, double **upper)
{
    for (int i = 0; i < n; i++) {
        /* by hand: omp parallel for */
        for (int j = i; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < i; k++)
                sum += lower[i][k] * upper[k][j];
            upper[i][j] = a[i][j] - sum;
        }
        lower[i][i] = 1;
        /* by hand: omp parallel for */
        for (int j = i + 1; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < i; k++)
                sum += lower[j][k] * upper[k][i];
            lower[j][i] = (a[j][i] - sum) / upper[i][i];
        }
    }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 1100);
    double **a = new_table(n), **lower = new_table(n), **upper = new_table(n);
    for (int i = 0; i < n; i++)
        a[i][i] += n;

    const double start = now();
    decompose(n, a, lower, upper);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, n, r > c ? lower[r][c] : upper[r][c] / n);
    free_table(a, n);
    free_table(lower, n);
    free_table(upper, n);
    return 0;
}
