/* conjugate.c - Conjugate gradients on a banded sparse matrix: many short loops over vectors. */
#include "../programs/common.h"

enum { ENTRIES = 9 };

static void multiply(int n, const int *column, const double *value, const double *x, double *y)
{
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = 0; k < ENTRIES; k++)
            sum += value[i * ENTRIES + k] * x[column[i * ENTRIES + k]];
        y[i] = sum;
    }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 20000), steps = argument(argc, argv, 2, 500);
    int *column = allocate((size_t)n * ENTRIES, sizeof *column);
    double *value = allocate((size_t)n * ENTRIES, sizeof *value), *r = random_doubles(1, n);
    double *x = allocate(n, sizeof *x), *p = allocate(n, sizeof *p), *q = allocate(n, sizeof *q);
    double *z = allocate(n, sizeof *z), *scale = random_doubles(2, n);

    const double start = now();
    for (int i = 0; i < n; i++)
        for (int k = 0; k < ENTRIES; k++) {
            const int away = k - ENTRIES / 2;
            column[i * ENTRIES + k] = ((i + away * away * away) % n + n) % n;
            value[i * ENTRIES + k] = away ? -1 : ENTRIES - 1 + 0.1 * scale[i];
        }
    for (int i = 0; i < n; i++)
        scale[i] = 1 / value[i * ENTRIES + ENTRIES / 2];
    double before = 1;
    for (int step = 0; step < steps; step++) {
        double along = 0, curvature = 0;
        for (int i = 0; i < n; i++)
            z[i] = scale[i] * r[i];
        for (int i = 0; i < n; i++)
            along += r[i] * z[i];
        for (int i = 0; i < n; i++)
            p[i] = z[i] + along / before * p[i];
        multiply(n, column, value, p, q);
        for (int i = 0; i < n; i++)
            curvature += p[i] * q[i];
        for (int i = 0; i < n; i++)
            x[i] += along / curvature * p[i];
        for (int i = 0; i < n; i++)
            r[i] -= along / curvature * q[i];
        before = along;
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n, x[e]);
    free(column);
    free(value);
    free(r);
    free(x);
    free(p);
    free(q);
    free(z);
    free(scale);
    return 0;
}
