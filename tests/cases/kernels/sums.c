// Factorizations in their dot-product forms, whose sums are made ahead for many steps.
// tolerance: 1e-7
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 107 };

static double a[N][N], l[N][N], u[N][N], d[N], scaled[N];
static double *rows[N];

static int cholesky_by_columns(int n)
{
    for (int j = 0; j < n; j++) { // expect: kernel
        double s = a[j][j];
        for (int k = 0; k < j; k++)
            s -= a[j][k] * a[j][k];
        if (s <= 0)
            return j;
        a[j][j] = sqrt(s);
        for (int i = j + 1; i < n; i++) {
            s = a[i][j];
            for (int k = 0; k < j; k++)
                s -= a[i][k] * a[j][k];
            a[i][j] = s / a[j][j];
        }
    }
    return n;
}

/* Each row of the table ends at the diagonal. */
static int cholesky_of_a_triangle(double **m, int n)
{
    int i, j, k = 0;
    for (j = 0; j < n; j++) // expect: kernel
        for (i = j; i < n; i++) {
            double sum = 0;
            for (k = 0; k < j; k++)
                sum += m[i][k] * m[j][k];
            m[i][j] = i == j ? sqrt(m[j][j] - sum) : (m[i][j] - sum) / m[j][j];
        }
    return k;
}

static void with_a_diagonal(void)
{
    for (int j = 0; j < N; j++) { // expect: kernel
        d[j] = a[j][j];
        for (int k = 0; k < j; k++) {
            scaled[k] = a[j][k] * d[k];
            d[j] -= a[j][k] * scaled[k];
        }
        for (int i = j + 1; i < N; i++) {
            for (int k = 0; k < j; k++)
                a[i][j] = a[i][j] - a[i][k] * scaled[k];
            a[i][j] /= d[j];
        }
    }
}

static int doolittle(void)
{
    for (int i = 0; i < N; i++) { // expect: kernel
        for (int j = i; j < N; j++) {
            double sum = 0;
            for (int k = 0; k < i; k++)
                sum += l[i][k] * u[k][j];
            u[i][j] = a[i][j] - sum;
        }
        if (u[i][i] < 0)
            return i;
        for (int j = i; j < N; j++) {
            if (i == j) {
                l[i][i] = 1;
            } else {
                double sum = 0;
                for (int k = 0; k < i; k++)
                    sum += l[j][k] * u[k][i];
                l[j][i] = (a[j][i] - sum) / u[i][i];
            }
        }
    }
    return N;
}

static void solve(size_t n, size_t sides, const double *lower, double *x)
{
    for (size_t i = 0; i < n; i++) // expect: kernel
        for (size_t j = 0; j < sides; j++) {
            double rest = x[i * sides + j];
            for (size_t k = 0; k < i; k++)
                rest -= lower[i * n + k] * x[k * sides + j];
            x[i * sides + j] = rest / lower[i * n + i];
        }
}

static void changes_an_old_term(void)
{
    for (int j = 1; j < N; j++) // expect: no-kernel
        for (int i = j + 1; i < N; i++) {
            for (int k = 0; k < j; k++)
                a[i][j] -= a[i][k] * u[j][k];
            a[i][j - 1] *= 0.5;
        }
}

static void takes_the_newest_term(void)
{
    for (int j = 0; j < N; j++) // expect: no-kernel
        for (int i = j; i < N; i++) {
            double sum = 0;
            for (int k = 0; k <= j; k++)
                sum += a[i][k] * a[j][k];
            a[i][j] = 1 / (1 + sum);
        }
}

static void swaps_rows(void)
{
    for (int j = 0; j < N - 1; j++) { // expect: no-kernel
        for (int i = j; i < N; i++)
            for (int k = 0; k < j; k++)
                l[i][j] -= l[i][k] * u[k][j];
        for (int k = 0; k < N; k++) {
            const double held = l[j][k];
            l[j][k] = l[N - 1][k];
            l[N - 1][k] = held;
        }
    }
}

/* The rows of `weights` end where the loop does. */
static void stops_short(int n, int last, const double *weights)
{
    for (int i = 0; i < n; i++) { // expect: no-kernel
        if (i > last)
            break;
        for (int j = 0; j < n; j++)
            for (int k = 0; k < i; k++)
                a[i][j] -= weights[i * n + k] * a[k][j];
    }
}

static void skips_lines(double **table)
{
    for (int j = 0; j < N; j++) // expect: no-kernel
        for (int i = j + 1; i < N; i++)
            switch (i % 2) {
            case 0:
                for (int k = 0; k < j; k++)
                    a[i][j] -= table[i][k] * a[j][k];
            }
}

static void fill(void)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            a[i][j] = i == j ? N : (i * j + i + j) % 11 / 11.0;
            l[i][j] = u[i][j] = (i + 2 * j) % 7 / 700.0;
            if (j <= i)
                rows[i][j] = a[i][j];
        }
}

static void show(int result)
{
    double sum = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            sum += (1 + (i * 3 + j) % 13) *
                   (fabs(a[i][j]) + fabs(l[i][j]) + fabs(u[i][j]) + (j <= i ? rows[i][j] : 0));
    printf("%d %.12e\n", result, sum);
    fill();
}

int main(void)
{
    double *even[N] = {0}, *weights = calloc(60 * N, sizeof *weights);
    for (int i = 0; i < N; i++) {
        rows[i] = malloc((i + 1) * sizeof **rows);
        even[i] = i % 2 ? NULL : u[i];
    }
    fill();
    for (int n = 0; n <= N; n += n < 3 ? 1 : 52) {
        show(cholesky_by_columns(n));
        show(cholesky_of_a_triangle(rows, n));
    }
    a[70][70] = -1;
    show(cholesky_by_columns(N));
    with_a_diagonal(), show(0);
    show(doolittle());
    a[70][70] = -9;
    show(doolittle());
    solve(N, 45, &a[0][0], &l[0][0]), show(0);
    solve(N, N, &a[0][0], &a[0][0]), show(0); /* they overlap */
    changes_an_old_term(), show(0);
    takes_the_newest_term(), show(0);
    swaps_rows(), show(0);
    stops_short(N, 59, weights), show(0);
    skips_lines(even), show(0);
    for (int i = 0; i < N; i++)
        free(rows[i]);
    free(weights);
    return 0;
}
