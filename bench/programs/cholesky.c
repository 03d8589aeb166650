/* cholesky.c - A positive definite matrix as L L', a column at a time, with a test of each pivot.
 */
#include "common.h"

#include <math.h>

static int factor(int n, double *a)
{
    for (int j = 0; j < n; j++) {
        double pivot = a[j * n + j];
        for (int k = 0; k < j; k++)
            pivot -= a[j * n + k] * a[j * n + k];
        if (pivot <= 0)
            return 0;
        a[j * n + j] = sqrt(pivot);
        /* by hand: omp parallel for */
        for (int i = j + 1; i < n; i++) {
            double sum = 0;
            /* by hand: omp simd reduction(+ : sum) */
            for (int k = 0; k < j; k++)
                sum += a[i * n + k] * a[j * n + k];
            a[i * n + j] = (a[i * n + j] - sum) / a[j * n + j];
        }
    }
    return 1;
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 1700);
    double *a = random_doubles(1, (size_t)n * n);
    for (int i = 0; i < n; i++)
        a[i * n + i] += n;

    const double start = now();
    const int is_definite = factor(n, a);
    print_seconds_since(start);

    printf("definite %d\n", is_definite);
    PRINT_GRID_CHECKSUM(r, n, c, n, c <= r ? a[r * n + c] : 0);
    free(a);
    return 0;
}
