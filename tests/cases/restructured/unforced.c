/* Nests that any cost model should restructure, or leave. They are large enough for the new code.
 * // options: --kernels=none */
#include <stdio.h>

enum { N = 261 };
static double a[N * N], b[N * N], c[N * N], x[N], y[N];

void by_columns(int n, const double *matrix, const double *in, double *out)
{
    for (int j = 0; j < n; j++) /* expect: restructured "" */
        for (int i = 0; i < n; i++)
            out[j] += matrix[i * n + j] * in[i];
}

void product(int n, const double *left, const double *right, double *out)
{
    for (int i = 0; i < n; i++) /* expect: restructured "" */
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += left[i * n + k] * right[k * n + j];
            out[i * n + j] = sum;
        }
}

void gauss_seidel(int steps, int n, double *grid)
{
    for (int t = 0; t < steps; t++) /* expect: restructured "" */
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                grid[i * n + j] = (grid[(i - 1) * n + j] + grid[i * n + j - 1] +
                                   grid[i * n + j + 1] + grid[(i + 1) * n + j]) /
                                  4;
}

void well_ordered(int n, const double *in, double *out)
{
    for (int i = 0; i < n; i++) /* expect: not "" */
        for (int j = 0; j < n; j++)
            out[i * n + j] += 2 * in[i * n + j];
}

/* Proving the slots distinct would take longer than the loop. */
void scatter(int n, const int *restrict slots, double *restrict out)
{
    for (int i = 0; i < n; i++) /* expect: not "" */
        out[slots[i]] = i;
}

static void show(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * (i % 7 + 1);
    printf("%.17g\n", sum);
}

int main(void)
{
    for (int i = 0; i < N * N; i++) {
        a[i] = x[i % N] = i % 11 / 3.0;
        b[i] = i % 13 / 7.0;
    }
    by_columns(N, a, x, y);
    show(y, N);
    product(N, a, b, c);
    well_ordered(N, a, c);
    show(c, N * N);
    gauss_seidel(20, N, b);
    show(b, N * N);
    return 0;
}
