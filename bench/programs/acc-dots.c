/* acc-dots.c - A matrix product in OpenACC, with one inner product for each element. */
#include "common.h"

static void multiply(int n, const double *a, const double *b, double *c)
{
#pragma acc parallel loop gang copyin(a [0:n * n], b [0:n * n]) copyout(c [0:n * n])
    /* by hand: omp parallel for */
    for (int i = 0; i < n; i++) {
#pragma acc loop worker
        for (int j = 0; j < n; j++) {
            double sum = 0;
#pragma acc loop vector reduction(+ : sum)
            /* by hand: omp simd reduction(+:sum) */
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 750);
    const size_t count = (size_t)n * n;
    double *a = random_doubles(1, count), *b = random_doubles(2, count);
    double *c = random_doubles(3, count);

    const double start = now();
    multiply(n, a, b, c);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, c[e]);
    free(a);
    free(b);
    free(c);
    return 0;
}
