/* The pragmas stay where they are, whatever becomes of their loops. */
#include <stdio.h>
#define N 300
#define APART _Pragma("c2omp noalias(a, b)")

static void under_if(int n, double *a, const double *b, int flag)
{
    if (flag)
#pragma c2omp assume(n > 0)
        for (int i = 0; i < n; i++) /* expect: parallel */
            a[i] += b[i];
    else
        APART for (int i = 0; i < n; i++) a[i] -= 2 * b[i]; /* expect: parallel */

    if (flag)
        _Pragma("c2omp assume(n > 0)") for (int i = 0; i < n; i++) /* expect: parallel */
            a[i] *= b[i];
}

static void between_loops(int n, double (*a)[N], double (*b)[N])
{
    for (int i = 0; i < n; i++) /* expect: parallel */
#pragma c2omp assume(n <= N)
        for (int j = 0; j < n; j++)
            a[i][j] += b[j][i];
}

/* The way to keep them from the compiler must not tie the output to the macro. */
static void hidden(int n, double *a, const double *b)
{
#ifndef HIDE
#pragma c2omp noalias(a, b)
#endif
    for (int i = 0; i < n; i++) /* expect: parallel */
        a[i] += 3 * b[i];
}

// also-build: -DHIDE
static double x[N][N], y[N][N];

int main(void)
{
    for (int i = 0; i < N * N; i++)
        y[i / N][i % N] = i % 13;
    under_if(N, x[0], y[0], 0);
    under_if(N, x[1], y[1], 1);
    between_loops(N, x, y);
    hidden(N, x[2], y[2]);
    for (int i = 0; i < N; i += 7)
        printf("%g %g %g %g\n", x[0][i], x[1][i], x[2][i], x[i][i]);
    return 0;
}
