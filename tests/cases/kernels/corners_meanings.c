// A nest may have a pattern's form, and yet another meaning than its kernel.
// rules: kernels/corners
// must-run: halves below square invert_all_but_first third_of_next
// also-build: -DLIMIT=0.5
#include <stdio.h>
#define N 6
#ifndef LIMIT
#define LIMIT 1
#endif

static double x[N] = {1, 2, 3, 4, 5, 6}, y[N];
static unsigned long wide[N] = {0, 1, 2}, wide_flags[N];
static signed char narrow[N] = {-1, 0, 1}, narrow_flags[N];

static void show(void)
{
    for (int i = 0; i < N; i++)
        printf(" %g %lu %d", y[i], wide_flags[i], narrow_flags[i]);
    puts("");
}

static void divisions(void)
{
    static long from[N] = {9, 8, 7, 6, 5, 4}, to[N];
    for (long i = 0; i < N; i++) /* expect: kernel */
        to[i] = from[i] * (i / 2);
    printf("%ld\n", to[3]);
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        y[i] = x[i] * (i / 2.0);
    show();
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        y[i] = x[i] * ((double)i / 2);
    show();
}

static void truths(int limit, unsigned long wide_limit)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        wide_flags[i] = (wide[i] > 0) < wide_limit;
    show();
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        wide_flags[i] = (wide[i] > 0) < limit;
    show();
    for (int i = 0; i < N; i++) /* expect: kernel */
        narrow_flags[i] = (narrow[i] > 0) < 256 + limit;
    show();
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        narrow_flags[i] = (narrow[i] > 0) < LIMIT;
    show();
}

static void omissions(double a)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = a * x[i] * x[i];
    show();
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        y[i] = x[i] * x[i] + a;
    show();
}

static void early_checks(void)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = 1 / x[i];
    show();
    for (int i = 0; i < N; i++) { /* expect: no-kernel */
        x[i] = i + 2;
        y[i] = 1 / x[i];
    }
    show();
}

static void start_before_the_array(void)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = x[i] / 3;
    show();
}

static void our_names(double *const rows[], int c2omp_at0)
{
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        y[i] = rows[i][c2omp_at0] - 1;
    show();
}

int main(void)
{
    divisions();
    truths(-1, 1);
    omissions(1);
    omissions(3);
    early_checks();
    start_before_the_array();
    our_names((double *[N]){x, x + 1, x + 2, x, x + 1, x + 2}, 1);
    return 0;
}
