// Computes the charge along a coiled wire by solving a dense system with pivoted elimination on one-based arrays.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(1);
}

/* Vectors and matrices are indexed from 1; slot 0 is never used. */
static double *vector1(int n)
{
    double *v = malloc((n + 1) * sizeof(double));
    if (!v) fail("no room for a vector");
    return v;
}

static double **matrix1(int rows, int cols)
{
    double **m = malloc((rows + 1) * sizeof(double *));
    if (!m) fail("no room for a matrix");
    for (int i = 1; i <= rows; i++)
        m[i] = vector1(cols);
    return m;
}

static void eliminate(double **a, double *b, int n)
{
    int i, j, k, best;
    double size, mult, held, *row, *top;

    for (k = 1; k < n; k++) { // expect: serial
        best = k;
        size = fabs(a[k][k]);
        for (i = k + 1; i <= n; i++)
            if (fabs(a[i][k]) > size) {
                size = fabs(a[i][k]);
                best = i;
            }
        if (size == 0.0) fail("singular system");
        if (best != k) {
            row = a[k]; a[k] = a[best]; a[best] = row;
            held = b[k]; b[k] = b[best]; b[best] = held;
        }
        top = a[k];
        for (i = k + 1; i <= n; i++) { // expect: parallel
            row = a[i];
            mult = row[k] / top[k];
            for (j = k + 1; j <= n; j++)
                row[j] -= mult * top[j];
            b[i] -= mult * b[k];
        }
    }
}

static void substitute(double **a, double *b, int n)
{
    for (int i = n; i >= 1; i--) { // expect: serial
        double rest = b[i];
        for (int j = i + 1; j <= n; j++)
            rest -= a[i][j] * b[j];
        b[i] = rest / a[i][i];
    }
}

int main(void)
{
    int n = 100, i, j;
    double **a = matrix1(n, n);
    double *q = vector1(n), *x = vector1(n), *y = vector1(n), *z = vector1(n);
    double total = 0.0, dipole = 0.0;

    for (i = 1; i <= n; i++) {
        x[i] = cos(0.1 * i);
        y[i] = sin(0.1 * i);
        z[i] = 0.01 * i;
    }
    /* Equations are listed in a scrambled order, so that rows do get exchanged. */
    for (i = 1; i <= n; i++) {
        int at = i * 7 % n + 1;
        for (j = 1; j <= n; j++) {
            double dx = x[at] - x[j], dy = y[at] - y[j], dz = z[at] - z[j];
            a[i][j] = 1.0 / sqrt(dx * dx + dy * dy + dz * dz + 4e-4);
        }
        q[i] = 1.0 + 0.05 * z[at];
    }

    eliminate(a, q, n);
    substitute(a, q, n);

    for (i = 1; i <= n; i++) {
        total += q[i];
        dipole += q[i] * z[i];
    }
    printf("total charge %.10g\n", total);
    printf("dipole %.10g\n", dipole);
    printf("tip charge %.10g\n", q[n]);
    for (i = 1; i <= n; i++)
        free(a[i]);
    free(a);
    free(q);
    free(x);
    free(y);
    free(z);
    return 0;
}
