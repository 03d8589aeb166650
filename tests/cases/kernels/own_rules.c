// A user's rules, on spellings, types and layouts that their kernels do not have.
// rules: kernels/own
// tolerance: 1e-6
// must-run: dot axpy4 axpy8 matrix_vector five_point raise_to map ramp parity difference fold
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#define N 12
#define AT(i, j) ((i) * N + (j))

static double u[N * N], v[N * N], w[N * N], grid[N][N], next[N][N];
static float fu[N * N], fv[N * N];
static struct {
    char tag;
    double mass;
} bodies[N];

static void show(const char *name)
{
    double sum = 0;
    for (int i = 0; i < N * N; i++)
        sum = sum * 0.99 + u[i] + 2 * v[i] + 3 * w[i] + fv[i] + next[i / N][i % N];
    printf("%s %.9g\n", name, sum);
}

static double times(double a, double b)
{
    return a * b;
}

static void sums(int n, const double *p, const double *q, double *total)
{
    double s = 1;
    int i;
    for (i = 0; i <= n - 1; ++i) /* expect: kernel */
        s = q[i] * p[i] + s;
    printf("%g after %d\n", s, i);
    for (i = n - 1; i >= 2; i--) /* expect: kernel */
        *total += times(p[i], p[i]);
    printf("%g after %d\n", *total, i);
    float narrow = 0;
    for (size_t k = 0; k < N; k++) { /* expect: kernel */
        const float product = fu[k] * fv[2 * k];
        narrow += product;
    }
    printf("%g\n", narrow);
}

static void updates(long n, double a, const double *x, double *y)
{
    for (long i = 0; i < n; i++) /* expect: kernel */
        y[i] -= x[3 * i + 1] * a * 2;
    for (int i = 0; i < N; i++) /* expect: kernel */
        next[i][3] = grid[i][i] + next[i][3];
    for (int i = 0; i < N; i++) /* expect: kernel */
        fv[N - i] += 0.5f * fu[i];
    for (int i = 0; i < N; i++) /* expect: kernel */
        w[i] += a * bodies[i].mass;
    show("updates");
}

static void products(int rows, int columns, int row_length, double **table, double *y)
{
    for (int i = 0; i < rows; i++) { /* expect: kernel */
        double sum = 0;
        for (int j = 0; j < columns; j++)
            sum += u[i * row_length + j] * v[j];
        y[i] = sum;
    }
    show("flat");
    for (int j = 0; j < columns; j++) /* expect: kernel */
        for (int i = 0; i < rows; i++)
            w[i] += v[j] * table[i][j];
    for (int i = 0; i < N; i++) /* expect: kernel */
        for (int j = 0; j < N; j++)
            fv[i] += fu[AT(j, i)] * fu[j];
    show("products");
}

static void stencils(int n, double **from, double **to)
{
    for (int i = 1; i < N - 1; i++) /* expect: kernel */
        for (int j = 1; j < N - 1; j++)
            next[i][j] = (grid[i][j + 1] + grid[i - 1][j] + grid[i][j - 1] + grid[i + 1][j]) * 0.25;
    for (int j = 0; j < N - 2; j++) /* expect: kernel */
        for (int i = 1; i < n - 1; i++)
            w[AT(i, j)] = 3 - n * (u[AT(i, j)] + u[AT(i, j + 2)] + u[AT(i - 1, j + 1)] + u[AT(i + 1, j + 1)]);
    show("stencils");
    for (int i = 1; i < n - 1; i++) /* expect: kernel */
        for (int j = 1; j < n - 1; j++)
            to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
    show("tables");
}

static void elementwise(int first, int end, double least, double *y)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        w[i] = least < u[i] ? u[i] : least;
    for (int i = 0; i < N; i++) /* expect: kernel */
        w[N + i] = fabs(u[i]);
    for (int i = first; i < end; i++) /* expect: kernel */
        y[i - first] = i * least;
    show("elementwise");
}

static void conditions(int n, const unsigned *words, const double *x, double *y)
{
    unsigned bits = 7;
    for (int i = 0; i < n; i++) /* expect: kernel */
        bits ^= words[i];
    for (int i = 0; i < n; i++) /* expect: kernel */
        w[i] = x[i] - y[i];
    double spent[N], sum = 0;
    for (int i = 0; i < N; i++)
        spent[i] = 1.0 / (1 + i + n);
    for (int i = 0; i < N; i++) /* expect: kernel */
        sum += spent[i];
    printf("%u %g\n", bits, sum);
    show("conditions");
}

int main(void)
{
    static const unsigned words[] = {3, 17, 260, 4000, 77, 123456, 9, 1U << 31};
    double *rows[N], *other_rows[N], total = 0;
    for (int i = 0; i < N * N; i++) {
        u[i] = grid[i / N][i % N] = i * i % 11 - 4;
        v[i] = i % 7 - 2.5;
        fu[i] = (float)(i % 5);
        fv[i] = (float)(i % 3);
        bodies[i % N].mass = i;
    }
    for (int i = 0; i < N; i++) {
        rows[i] = grid[i * 5 % N];
        other_rows[i] = next[i];
    }
    for (int n = 0; n <= N; n += 3) {
        sums(n, u, v, &total);
        sums(n, v, u, v + 4);
        updates(n, 0.5, u, v);
        updates(n, 0.5, w, w + 2);
        products(n, N - n, N, rows, w);
        products(n, n, n, rows, w);
        products(n, n, 1, other_rows, w + 1);
        stencils(n, rows, other_rows);
        stencils(n, other_rows, other_rows);
        elementwise(n - 5, n, 1.5, w + 40);
        elementwise(70000 + n, 70005 + n, 0.001, w + 50);
    }
    for (int n = 0; n <= 8; n++) {
        conditions(n, words, u, v);
        conditions(n, words, u, u + 1);
    }
    return 0;
}
