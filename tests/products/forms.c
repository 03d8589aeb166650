/* forms.c - Integer, triangular and batched products, and near misses. The comment on a loop names
 * the rule that must replace it. Floating elements are small integers, so their sums are exact. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 45, BATCH = 13 };

typedef double Matrix[N][N];

static Matrix a, b, c, left[BATCH], right[BATCH], results[BATCH];
static int x[N][N], y[N][N], z[N][N];
static unsigned long long p[N][N], q[N][N];
static short narrow[N][N];

/* The product of the two factors overflows, but the loops never form it. */
static void integers(int n, int large, int larger)
{
    for (int i = 0; i < n; i++) /* gemm */
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                z[i][j] -= x[i][k] * large * y[k][j] * larger;
}

static void wrapping(int n)
{
    for (int i = 0; i < n; i++) /* gemm */
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                q[i][j] += p[i][k] * p[k][j];
    for (int i = 0; i < n; i++) /* none */
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                z[i][j] += narrow[i][k] * x[k][j];
}

static void lower(int n, int m, Matrix out, Matrix in)
{
    for (int i = 0; i < n; i++) { /* gemm-lower */
        for (int j = 0; j <= i; j++)
            out[i][j] *= 2;
        for (int k = 0; k < m; k++)
            for (int j = 0; j <= i; j++)
                out[i][j] += 3 * in[i][k] * in[j][k];
    }
}

/* Its first rows are empty, and the rows of `in` that they would read do not exist. */
static void far_below(int n, const double *in)
{
    for (int i = 0; i < n; i++) /* gemm-lower */
        for (int j = i - 3; j >= 0; j--)
            for (int k = 0; k < N; k++)
                c[j][i] += in[(i - 3) * N + k] * b[k][j];
}

static void mirrored(int n, int m)
{
    for (int i = 0; i < n; i++) /* gemm-upper */
        for (int j = i; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++)
                sum += a[k][i] * b[k][j];
            c[i][j] = sum / 4;
            c[j][i] = c[i][j];
        }
}

static void pairs(int n, int gap)
{
    for (int i = 2; i < n; i++) /* gemm-upper-pair */
        for (int j = i + gap; j < N; j++)
            for (int k = 0; k < n; k++)
                c[i][j] += a[j][k] * b[i][k] - 2 * b[j][k] * a[i][k];
    for (int k = 0; k < n; k++) /* gemm-lower-pair */
        for (int i = 0; i < n; i++)
            for (int j = 1; j < i; j++)
                c[i][j] += a[j][k] * b[i][k] + b[j][k] * a[i][k];
}

/* Only one triangle of `a` is read. The second nest has a call for each of its products. */
static void triangular_factors(int n, int gap)
{
    for (int i = 0; i < n; i++) /* gemm-by-lower */
        for (int j = 0; j < N; j++) {
            double sum = 0;
            for (int k = 0; k <= i - gap; k++)
                sum += b[j][k] * a[k][i];
            c[j][i] = sum;
        }
    for (int i = 0; i < n; i++) /* gemm-by-lower */
        for (int j = 0; j < n; j++) {
            for (int k = 0; k <= i; k++)
                c[i][j] += a[i][k] * b[k][j];
            for (int k = i + 1; k < n; k++)
                c[i][j] += a[k][i] * b[k][j];
        }
}

static void in_place(int n, unsigned long long *m)
{
    for (int i = 0; i < n; i++) /* gemm-by-upper */
        for (int j = 0; j < N; j++) {
            for (int k = i + 1; k < n; k++)
                m[i * N + j] += p[k][i] * m[k * N + j];
            m[i * N + j] *= 3;
        }
    /* These read rows that they have written, or that an earlier statement would have. */
    for (int i = n - 1; i >= 0; i--) /* none */
        for (int j = 0; j < N; j++)
            for (int k = i + 1; k < n; k++)
                q[i][j] += p[i][k] * q[k][j];
    for (int i = 0; i < n; i++) /* none */
        for (int j = 0; j < N; j++)
            for (int k = i; k < n; k++)
                q[i][j] += p[i][k] * q[k][j];
    for (int i = 0; i < n; i++) /* none */
        for (int j = 0; j < N; j++) {
            q[i][j] *= p[i][i];
            for (int k = i + 1; k < n; k++)
                q[i][j] += p[i][k] * q[k][j];
        }
}

static int near_misses(int n, double **jagged)
{
    /* The second product would be left to one thread. */
    for (int i = 0; i < n; i++) /* none */
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) {
                c[i][j] += a[i][k] * b[k][j];
                z[i][j] += x[i][k] & y[k][j];
            }
    for (int i = 0; i < n / 2; i++) /* none */
        for (int j = 0; j <= 2 * i; j++)
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * b[k][j];
    for (int i = 0; i < n - 20; i++) /* none */
        for (int j = i; j < i + 20; j++)
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * b[k][j];
    for (int i = 0; i < n; i++) /* none */
        for (int j = 0; j <= i; j++)
            for (int k = 0; k < n; k++)
                jagged[i][j] += a[i][k] * b[k][j];
    /* Here the mirror image is a later iteration's element. */
    for (int i = 3; i < n; i++) /* none */
        for (int j = i - 3; j < n; j++) {
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * b[k][j];
            c[j][i] = c[i][j];
        }
    int last = -1;
    for (int i = 0; i < n; i++) /* none */
        for (last = i + 5; last < n; last++)
            for (int k = 0; k < n; k++)
                c[i][last] += a[i][k] * b[k][last];
    return last;
}

static void batch(int count, int n, Matrix *out, Matrix *one, Matrix *other)
{
    for (int t = 0; t < count; t++) /* threads */
        for (int i = 0; i < n; i++) /* gemm */
            for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++)
                    out[t][i][j] += one[t][i][k] * other[t][k][j];
}

static void show(Matrix matrix)
{
    for (int i = 0; i < N * N; i++)
        printf("%.17g ", matrix[i / N][i % N] + 0.0);
    printf("\n");
}

static void fill(void)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            a[i][j] = x[i][j] = narrow[i][j] = (short)(rand() % 7 - 3);
            b[i][j] = rand() % 5 - 2;
            p[i][j] = ULLONG_MAX / (unsigned)(rand() % 1000 + 1);
            for (int t = 0; t < BATCH; t++) {
                left[t][i][j] = rand() % 3 - 1;
                right[t][i][j] = rand() % 3 - 1;
            }
        }
}

static void run_all(int n, double **jagged)
{
    double *rows = malloc(sizeof(double[N - 3][N]));
    for (int i = 0; i < (N - 3) * N; i++)
        rows[i] = i % 5;
    wrapping(n);
    lower(n, N - 7, c, a);
    far_below(n, rows);
    show(c);
    mirrored(n, N);
    pairs(n, -2);
    pairs(n, 9);
    show(c);
    triangular_factors(n, 0);
    show(c);
    triangular_factors(n, 4);
    in_place(n, &q[0][0]);
    printf("%d\n", near_misses(n, jagged));
    show(c);
    batch(BATCH, n, results, left, right);
    batch(2, n, results, left, right);
    free(rows);
}

int main(void)
{
    double *jagged[N];
    fill();
    for (int i = 0; i < N; i++)
        jagged[i] = calloc((size_t)i + 1, sizeof(double));
    integers(N, 1 << 20, 1 << 20);
    for (int i = 0; i < N * N; i++)
        y[i / N][i % N] = i % 11;
    integers(N, 3, -5);
    const int sizes[] = {0, 1, 5, 30, N};
    for (int i = 0; i < 5; i++)
        run_all(sizes[i], jagged);
    /* Each product needs the one before it. */
    batch(7, N, left + 1, left, right);

    for (int t = 0; t < BATCH; t++)
        show(t < 8 ? left[t] : results[t - 8]);
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++)
            printf("%d %llu %g\n", z[i][j], q[i][j], jagged[i][j % (i + 1)]);
        free(jagged[i]);
    }
    return 0;
}
