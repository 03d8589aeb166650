/* singular.c - The largest singular value by power iteration: products with A and with A'. */
#include "common.h"

#include <math.h>

static double dot(int n, const double *x, const double *y)
{
    double sum = 0;
    /* by hand: omp simd reduction(+ : sum) */
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static double improve(int m, int n, const double *a, double *left, double *right)
{
    /* by hand: omp parallel for */
    for (int i = 0; i < m; i++)
        left[i] = dot(n, &a[i * n], right);
    /* by hand: omp parallel for */
    for (int j = 0; j < n; j++) {
        right[j] = 0;
        for (int i = 0; i < m; i++)
            right[j] += a[i * n + j] * left[i];
    }
    const double length = sqrt(dot(n, right, right));
    for (int j = 0; j < n; j++)
        right[j] /= length;
    return sqrt(length);
}

int main(int argc, char **argv)
{
    const int m = argument(argc, argv, 1, 1500), n = argument(argc, argv, 2, 1100);
    const int steps = argument(argc, argv, 3, 80);
    double *a = random_doubles(1, (size_t)m * n);
    double *left = random_doubles(2, m), *right = random_doubles(3, n);
    double value = 0;

    const double start = now();
    for (int step = 0; step < steps; step++)
        value = improve(m, n, a, left, right);
    print_seconds_since(start);

    printf("value %.17g\n", value);
    PRINT_CHECKSUM(e, n, right[e]);
    free(a);
    free(left);
    free(right);
    return 0;
}
