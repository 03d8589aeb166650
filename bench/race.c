/* race.c - Times multiply.c, its translation and OpenBLAS in turns, and checks their products. */
#include "bench/timing.h"

#include <cblas.h>
#include <math.h>
#include <stdio.h>

enum { ORDER = 1000, ELEMENTS = ORDER * ORDER, ROUNDS = 21 };

typedef void Multiply(int n, const double *a, const double *b, double *c);

typedef struct {
    const char *name;
    Multiply *multiply;
    int rounds;
    double seconds[ROUNDS];
} Runner;

Multiply multiply_original, multiply_translated;

static void multiply_openblas(int n, const double *a, const double *b, double *c)
{
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
}

static double a[ELEMENTS], b[ELEMENTS], product[ELEMENTS], expected[ELEMENTS];

static double time_once(const Runner *runner)
{
    /* Idle threads spin for a while; those of the last runner must not take this one's cores. */
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    for (int i = 0; i < ELEMENTS; i++)
        product[i] = -1;

    const double start = seconds_now();
    runner->multiply(ORDER, a, b, product);
    const double seconds = seconds_now() - start;

    for (int i = 0; i < ELEMENTS; i++) {
        if (!(fabs(product[i] - expected[i]) <= 1e-12 * expected[i])) {
            fprintf(stderr, "%s: element %d is wrong\n", runner->name, i);
            exit(EXIT_FAILURE);
        }
    }
    return seconds;
}

int main(void)
{
    enum { ORIGINAL, TRANSLATED, OPENBLAS, RUNNER_COUNT };
    Runner runners[RUNNER_COUNT] = {
        [ORIGINAL] = {"original", multiply_original, 3, {0}},
        [TRANSLATED] = {"c2omp", multiply_translated, ROUNDS, {0}},
        [OPENBLAS] = {"OpenBLAS", multiply_openblas, ROUNDS, {0}},
    };
    for (int i = 0; i < ELEMENTS; i++) {
        a[i] = 1.5 + sin(i);
        b[i] = 1.5 + cos(i);
    }
    multiply_original(ORDER, a, b, expected);

    for (int round = 0; round < ROUNDS; round++)
        for (Runner *runner = runners; runner < runners + RUNNER_COUNT; runner++)
            if (round < runner->rounds)
                runner->seconds[round] = time_once(runner);

    printf("%d x %d doubles; OpenBLAS uses %d threads and its %s kernels\n", ORDER, ORDER,
           openblas_get_num_threads(), openblas_get_corename());
    printf("%-10s %10s %10s %9s %12s\n", "", "median ms", "least ms", "GFLOP/s", "of OpenBLAS");
    const double reference = median(runners[OPENBLAS].seconds, ROUNDS);
    for (Runner *runner = runners; runner < runners + RUNNER_COUNT; runner++) {
        const double seconds = median(runner->seconds, (size_t)runner->rounds);
        printf("%-10s %10.1f %10.1f %9.1f %12.2f\n", runner->name, 1e3 * seconds,
               1e3 * runner->seconds[0], 2e-9 * ORDER * ELEMENTS / seconds, reference / seconds);
    }
    return EXIT_SUCCESS;
}
