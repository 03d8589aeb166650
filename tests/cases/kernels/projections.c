// The modified Gram-Schmidt method on contiguous vectors, and loops that only look like it.
// tolerance: 1e-7
#include <math.h>
#include <stdio.h>

enum { N = 39, M = 53 };

static double v[N][M], q[N][M], r[N][N], total;
static double *rows[N];

static double dot(const double *x, const double *y, int n)
{
    double sum = 0;
    int i;
    for (i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static void axpy(int n, double a, const double *x, double *y)
{
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}

static void normalize(double *x, int n)
{
    const double norm = sqrt(dot(x, x, n));
    for (int i = 0; i < n; i++)
        x[i] /= norm;
}

static int eager(size_t steps, size_t n, size_t m, const size_t stride, double *a, double *units)
{
    for (size_t k = 0; k < steps; k++) { // expect: kernel
        double squares = 0;
        for (size_t i = 0; i < m; i++)
            squares += a[k * stride + i] * a[k * stride + i];
        if (squares > 1e6)
            return (int)k;
        r[k][k] = sqrt(squares);
        for (size_t i = 0; i < m; i++)
            units[k * M + i] = a[k * stride + i] / (1 + r[k][k]);
        for (size_t j = k + 1; j < n; j++) {
            r[k][j] = 0;
            for (size_t i = 0; i < m; i++)
                r[k][j] += units[k * M + i] * a[j * stride + i];
            for (size_t i = 0; i < m; i++)
                a[j * stride + i] = a[j * stride + i] - units[k * M + i] * r[k][j];
        }
    }
    return -1;
}

static int lazy(double **a, int first, int n)
{
    int j, k = 0;
    for (j = first; j < n; j++) { // expect: kernel
        for (k = 0; k < j; k++) {
            const double share = dot(a[j], a[k], M);
            axpy(M, -share, a[k], a[j]);
            r[j][k] = share;
        }
        normalize(a[j], M);
    }
    return k;
}

/* In these two, the vector is not ready when the kernel would take it. */
static void loads_its_vector(void)
{
    for (int j = 0; j < N; j++) { // expect: no-kernel
        for (int i = 0; i < M; i++)
            q[j][i] = v[j][i];
        for (int k = 0; k < j; k++) {
            const double share = dot(q[j], q[k], M);
            axpy(M, -share, q[k], q[j]);
        }
        normalize(q[j], M);
    }
}

static void normalizes_late(void)
{
    for (int k = 0; k < N; k++) { // expect: no-kernel
        for (int j = k + 1; j < N; j++) {
            const double share = dot(v[j], v[k], M);
            axpy(M, -share, v[k], v[j]);
        }
        normalize(v[k], M);
    }
}

static void looks_ahead(void)
{
    for (int k = 0; k < N; k++) { // expect: no-kernel
        normalize(v[k], M);
        total += v[N - 1][0];
        for (int j = k + 1; j < N; j++) {
            const double share = dot(v[j], v[k], M);
            axpy(M, -share, v[k], v[j]);
        }
    }
    for (int k = 0; k < N; k++) { // expect: no-kernel
        for (int j = k + 1; j < N; j++) {
            r[k][j] = dot(q[j], v[k], M);
            axpy(M, -r[k][j], v[k], q[j]);
        }
        total += r[k][N - 1];
    }
}

static void stops_short(int last)
{
    for (int j = 0; j < N; j++) { // expect: no-kernel
        for (int k = 0; k < j; k++) {
            const double share = dot(v[j], v[k], M);
            axpy(M, -share, v[k], v[j]);
        }
        normalize(v[j], M);
        if (j == last)
            break;
    }
}

static void is_not_a_projection(void)
{
    double share = 0;
    for (int j = 0; j < N; j++) { // expect: no-kernel
        for (int k = 0; k < j; k++) {
            const double sum = dot(v[j], v[k], M);
            axpy(M, sum, v[k], v[j]);
        }
        normalize(v[j], M);
    }
    for (int j = 0; j < N; j++) { // expect: no-kernel
        for (int k = 0; k < j; k++) {
            const double sum = dot(v[j], v[k], M - 1);
            axpy(M, -sum, v[k], v[j]);
        }
        normalize(v[j], M);
    }
    for (int j = 0; j < N; j++) { // expect: no-kernel
        for (int k = 0; k < j; k++) {
            const double sum = dot(q[j], v[k], M);
            axpy(M, -sum, v[k], v[j]);
        }
        normalize(v[j], M);
    }
    for (int j = 0; j < N; j++) { // expect: no-kernel
        for (int k = 0; k < j; k++) {
            share = dot(v[j], v[k], M);
            axpy(M, -share, v[k], v[j]);
        }
        normalize(v[j], M);
        total += share;
    }
}

static void fill(void)
{
    for (int j = 0; j < N; j++) {
        rows[j] = v[j * 7 % N];
        for (int i = 0; i < M; i++) {
            v[j][i] = (i == j) + ((i * i + 3 * j * i + j) % 11 - 5) / 64.0;
            q[j][i] = (i + 2 * j) % 7 / 64.0;
            r[j][i % N] = 1;
        }
    }
}

static void show(int result)
{
    for (int j = 0; j < N; j++)
        for (int i = 0; i < M; i++)
            total += (1 + (j * 3 + i) % 13) * (3 + v[j][i] + q[j][i] + r[j][i % N]);
    printf("%d %.12e\n", result, total);
    total = 0;
    fill();
}

int main(void)
{
    fill();
    for (int n = 0; n <= N; n += n < 3 ? 1 : 18) {
        show(eager(n, n, M, M, &v[0][0], &q[0][0]));
        show(lazy(rows, 0, n));
    }
    show(eager(21, N, M - 2, M, &v[0][0], &q[0][0]));
    show(eager(N, 21, M, M, &v[0][0], &q[0][0]));
    v[25][40] = 1e4;
    show(eager(N, N, M, M, &v[0][0], &q[0][0]));
    show(lazy(rows, 26, N));
    /* Vectors that overlap one another, or the units. */
    show(eager(N, N, M, M - 9, &v[0][0], &q[0][0]));
    show(eager(N - 1, N - 1, M, M, &v[0][0], &v[1][0]));
    rows[30] = rows[5] + 1;
    show(lazy(rows, 0, N));
    loads_its_vector(), show(0);
    normalizes_late(), show(0);
    looks_ahead(), show(0);
    stops_short(20), show(0);
    is_not_a_projection(), show(0);
    return 0;
}
