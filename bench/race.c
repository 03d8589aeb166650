/* race.c - Times the translation of products.c against OpenBLAS, and compares their results.
 * CBLAS has no integers, so there the rival is the same loop with pragmas. Arguments name the forms
 * to run; with none, all run. */
#include "bench/products.h"
#include "bench/timing.h"

#include <cblas.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#ifdef SINGLE
#define BLAS(routine, ...) cblas_s##routine(CblasRowMajor, __VA_ARGS__)
#define TOLERANCE 1e-4
#else
#define BLAS(routine, ...) cblas_d##routine(CblasRowMajor, __VA_ARGS__)
#define TOLERANCE 1e-12
#endif

enum { ORDER = 1000, ELEMENTS = ORDER * ORDER, TURNS = 3, CALLS_PER_TURN = 5 };
enum { CALLS = TURNS * CALLS_PER_TURN };

static Real a[ELEMENTS], b[ELEMENTS], c[ELEMENTS], expected[ELEMENTS];
static int whole_a[ELEMENTS], whole_b[ELEMENTS], whole_c[ELEMENTS], whole_expected[ELEMENTS];

static void blas_plain(int n)
{
    BLAS(gemm, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
}

static void blas_transposed(int n)
{
    BLAS(gemm, CblasTrans, CblasTrans, n, n, n, ALPHA, a, n, b, n, BETA, c, n);
}

/* OpenBLAS runs so small a product on one thread, so the batch is dealt out here. */
static void blas_batch(int n)
{
    const int m = n / BATCH_SPLIT;
#pragma omp parallel for
    for (int at = 0; at < n * n; at += m * m)
        BLAS(gemm, CblasNoTrans, CblasNoTrans, m, m, m, 1, a + at, m, b + at, m, 1, c + at, m);
}

static void blas_rank_k(int n)
{
    BLAS(syrk, CblasLower, CblasNoTrans, n, n, ALPHA, a, n, BETA, c, n);
}

static void blas_rank_2k(int n)
{
    BLAS(syr2k, CblasLower, CblasNoTrans, n, n, 1, a, n, b, n, 1, c, n);
}

static void blas_covariance(int n)
{
    BLAS(syrk, CblasUpper, CblasTrans, n, n, 1 / (Real)(n - 1), a, n, 0, c, n);
}

static void blas_symmetric(int n)
{
    BLAS(symm, CblasLeft, CblasLower, n, n, 1, a, n, b, n, 1, c, n);
}

static void blas_triangular(int n)
{
    memcpy(c, b, sizeof c);
    BLAS(trmm, CblasLeft, CblasUpper, CblasNoTrans, CblasNonUnit, n, n, 1, a, n, c, n);
}

static void blas_in_place(int n)
{
    BLAS(trmm, CblasLeft, CblasUpper, CblasNoTrans, CblasUnit, n, n, 1, a, n, c, n);
}

static void hand_integer(int n)
{
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++) {
            const int factor = whole_a[i * n + k];
#pragma omp simd
            for (int j = 0; j < n; j++)
                whole_c[i * n + j] += factor * whole_b[k * n + j];
        }
}

typedef struct {
    const char *name, *rival_name;
    Product *translated; /* NULL for integers */
    void (*rival)(int n);
} Form;

static const Form forms[] = {
    {"plain", "gemm", plain, blas_plain},
    {"transposed", "gemm", transposed, blas_transposed},
    {"batch", "gemm", batch, blas_batch},
    {"rank-k", "syrk", rank_k, blas_rank_k},
    {"rank-2k", "syr2k", rank_2k, blas_rank_2k},
    {"covariance", "syrk", covariance, blas_covariance},
    {"symmetric", "symm", symmetric, blas_symmetric},
    {"triangular", "trmm", triangular, blas_triangular},
    {"in-place", "trmm", in_place, blas_in_place},
#ifndef SINGLE
    {"integer", "pragmas", NULL, hand_integer},
#endif
};

static double time_call(const Form *form, bool is_rival)
{
    if (form->translated)
        memcpy(c, a, sizeof c);
    else
        memcpy(whole_c, whole_a, sizeof whole_c);
    const double start = seconds_now();
    if (is_rival)
        form->rival(ORDER);
    else if (form->translated)
        form->translated(ORDER, a, b, c);
    else
        integer(ORDER, whole_a, whole_b, whole_c);
    return seconds_now() - start;
}

static void take_turn(const Form *form, bool is_rival, double *seconds)
{
    /* Idle threads spin for a while; those of the last turn must not take this one's cores. */
    nanosleep(&(struct timespec){.tv_nsec = 120000000}, NULL);
    for (int call = 0; call < CALLS_PER_TURN; call++)
        seconds[call] = time_call(form, is_rival);
}

static bool results_agree(void)
{
    for (int i = 0; i < ELEMENTS; i++)
        if (!(fabs((double)c[i] - expected[i]) <= TOLERANCE * expected[i]))
            return false;
    return memcmp(whole_c, whole_expected, sizeof whole_c) == 0;
}

static void race(const Form *form)
{
    double ours[CALLS], theirs[CALLS];
    for (int call = 0; call < CALLS; call += CALLS_PER_TURN) {
        take_turn(form, true, theirs + call);
        memcpy(expected, c, sizeof c);
        memcpy(whole_expected, whole_c, sizeof whole_c);
        take_turn(form, false, ours + call);
        if (!results_agree()) {
            fprintf(stderr, "%s: the results differ\n", form->name);
            exit(EXIT_FAILURE);
        }
    }
    const double our_time = median(ours, CALLS), their_time = median(theirs, CALLS);
    printf("%-11s %9.2f %9.2f  %-8s %6.2f\n", form->name, 1e3 * our_time, 1e3 * their_time,
           form->rival_name, their_time / our_time);
}

int main(int argc, char **argv)
{
    for (int i = 0; i < ELEMENTS; i++) {
        a[i] = (Real)(1.5 + sin(i));
        b[i] = (Real)(1.5 + cos(i));
        whole_a[i] = (int)(100 * a[i]);
        whole_b[i] = (int)(100 * b[i]);
    }
    printf("Order %d; OpenBLAS uses %d threads and its %s kernels\n", ORDER,
           openblas_get_num_threads(), openblas_get_corename());
    printf("%-11s %9s %9s  %-8s %6s\n", "form", "c2omp ms", "rival ms", "rival", "speed");
    for (const Form *form = forms; form < forms + sizeof forms / sizeof *forms; form++) {
        bool is_wanted = argc == 1;
        for (int i = 1; i < argc; i++)
            is_wanted |= strcmp(argv[i], form->name) == 0;
        if (is_wanted)
            race(form);
    }
    return EXIT_SUCCESS;
}
