/* product.c - Two chained matrix products, the textbook way, on flat arrays. */
#include "common.h"

static void multiply(int n, const double *a, const double *b, double *c)
{
    /* by hand: omp parallel for */
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 600);
    const size_t count = (size_t)n * n;
    double *a = random_doubles(1, count), *b = random_doubles(2, count);
    double *c = random_doubles(3, count);

    const double start = now();
    multiply(n, a, b, c);
    multiply(n, c, a, b);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, b[e]);
    free(a);
    free(b);
    free(c);
    return 0;
}
