// Edits that end at one byte, in a program that observes its line numbers; and functions of one
// line, whose statements do not look misleading until they are moved to the start of a line.
#include <stdio.h>

enum { N = 140 };

static double a[N][N];

static void add_multiple(int n, double factor, const double *from, double *to)
{
    for (int i = 0; i < n; i++)
        to[i] += factor * from[i];
}

static int eliminate(int n)
{
    for (int k = 0; k < n; k++) // expect: kernel
        for (int i = k + 1; i < n; i++)
            add_multiple(n - k, -a[i][k] / a[k][k], &a[k][k], &a[i][k]);
    return __LINE__;
}

static void fill(double *x) { for (int i = 0; i < N; i++) x[i] = 1.0 / (1 + i % 9); for (int i = 0; i < 2; i++) printf("%d\n", i); puts("filled"); }
static void twice(int n, double *x, double *y) { for (int i = 0; i < n; i++) x[i] += y[i]; for (int i = 0; i < n; i++) y[i] += x[n - 1 - i]; }

int main(void)
{
    for (int i = 0; i < N; i++) {
        fill(a[i]);
        a[i][i] += N;
    }
    twice(N - 9, a[0] + 1, a[1]);
    printf("line %d\n", eliminate(N));
    printf("%.10g\n", a[N - 1][N - 1]);
    return 0;
}
