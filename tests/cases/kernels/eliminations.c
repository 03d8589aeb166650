// Elimination as people spell it. Its row operations are put off, and every bit stays the same.
// fp: exact
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 139
#define SWAP(x, y) do { double held_ = (x); (x) = (y); (y) = held_; } while (0)
#define AT(m, r, c) ((m)->data[(r) * (m)->columns + (c)])

typedef struct {
    size_t rows, columns;
    double *data;
} Matrix;

static double square[N][N], other[N][N], augmented[N][N + 1], side[N];
static float narrow[N * N];
static int order[N];
int row, column, step;

static int with_permutation(int n, double *a, int *permutation, double *b)
{
    int sign = 1;
    for (int k = 0; k < n; k++) { // expect: kernel
        int p = k;
        double largest = 0;
        for (int i = k; i < n; i++)
            if (fabs(a[i * n + k]) > largest) {
                largest = fabs(a[i * n + k]);
                p = i;
            }
        if (largest < 1e-12)
            return 0;
        if (p != k) {
            for (int j = 0; j < n; j++)
                SWAP(a[k * n + j], a[p * n + j]);
            SWAP(b[k], b[p]);
            int held = permutation[k];
            permutation[k] = permutation[p];
            permutation[p] = held;
            sign = -sign;
        }
        for (int i = k + 1; i < n; i++) {
            a[i * n + k] /= a[k * n + k];
            for (int j = k + 1; j < n; j++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
            b[i] -= a[i * n + k] * b[k];
        }
    }
    return sign;
}

static void with_global_indices(void)
{
    int best = 0;
    double ratio;
    for (step = 0; step < N - 1; step++) { // expect: kernel
        best = step;
        for (row = step + 1; row < N; row++)
            if (fabs(augmented[row][step]) > fabs(augmented[best][step])) best = row;
        if (augmented[best][step] == 0) break;
        for (column = step; column <= N; column++)
            SWAP(augmented[step][column], augmented[best][column]);
        for (row = step + 1; row < N; row++) {
            ratio = -augmented[row][step] / augmented[step][step];
            for (column = step; column <= N; column++)
                augmented[row][column] = augmented[row][column] + augmented[step][column] * ratio;
        }
    }
}

static size_t find_pivot(const Matrix *m, size_t k)
{
    size_t best = k;
    for (size_t i = k + 1; i < m->rows; i++)
        if (fabs(AT(m, i, k)) > fabs(AT(m, best, k)))
            best = i;
    return best;
}

static void swap_rows(Matrix *m, size_t one, size_t two)
{
    for (size_t j = 0; j < m->columns; j++)
        SWAP(AT(m, one, j), AT(m, two, j));
}

static void add_multiple(size_t count, double scale, const double *from, double *to)
{
    for (size_t j = 0; j < count; j++)
        to[j] += scale * from[j];
}

static void with_helpers(Matrix *m)
{
    for (size_t k = 0; k < m->rows; k++) { // expect: kernel
        const size_t best = find_pivot(m, k);
        if (AT(m, best, k) == 0) {
            fputs("singular\n", stderr);
            exit(1);
        }
        swap_rows(m, k, best);
        for (size_t i = k + 1; i < m->rows; i++)
            add_multiple(m->columns - k, -AT(m, i, k) / AT(m, k, k), &AT(m, k, k), &AT(m, i, k));
    }
}

int with_row_pointers(double **a, double **lower, int n)
{
    for (int k = 0; k < n; k++) { // expect: kernel
        int p = -1;
        double largest = 0;
        for (int i = k; i < n; i++)
            if (fabs(a[i][k]) > largest)
                largest = fabs(a[p = i][k]);
        if (p == -1)
            goto singular;
        double *held = a[k];
        a[k] = a[p];
        a[p] = held;
        const double *top = a[k];
        for (int i = k + 1; i < n; i++) {
            double *line = a[i];
            const double factor = line[k] / top[k];
            lower[i][k] = factor;
            if (factor == 0)
                continue;
            for (int j = k + 1; j < n; j++)
                line[j] -= factor * top[j];
        }
    }
    return 1;
singular:
    return 0;
}

static void invert(int n, double a[n][n], double inverse[n][n])
{
    for (int k = 0; k < n; k++) { // expect: kernel
        const double pivot = a[k][k];
        for (int j = 0; j < n; j++) {
            a[k][j] /= pivot;
            inverse[k][j] /= pivot;
        }
        for (int i = 0; i < n; i++)
            if (i != k) {
                const double factor = a[i][k];
                for (int j = 0; j < n; j++) {
                    a[i][j] -= factor * a[k][j];
                    inverse[i][j] -= factor * inverse[k][j];
                }
            }
    }
}

static void counted_from_one(int n, float *a)
{
#define A(i, j) a[((i) - 1) * n + (j) - 1]
    int i, j, k;
    for (k = 1; k < n; k++) { // expect: kernel
        for (i = k + 1; i <= n; i++)
            A(i, k) = A(i, k) / A(k, k);
        for (i = k + 1; i <= n; i++)
            for (j = k + 1; j <= n; j++)
                A(i, j) = A(i, j) - A(i, k) * A(k, j);
    }
}

static void substitute_backwards(int n, int m, double upper[n][n], double *sides)
{
    for (int k = n - 1; k >= 0; k--) { // expect: kernel
        for (int j = 0; j < m; j++)
            sides[k * m + j] /= upper[k][k];
        for (int i = 0; i < k; i++)
            for (int j = 0; j < m; j++)
                sides[i * m + j] -= upper[i][k] * sides[k * m + j];
    }
}

static void fill(double *values, int count, int diagonal_step)
{
    static unsigned state = 1;
    for (int i = 0; i < count; i++) {
        state = state * 1664525u + 1013904223u;
        values[i] = state % 11 ? (state >> 16) / 65537.0 - 0.5 : 0;
        values[i] += diagonal_step && i % diagonal_step == 0 ? 20 : 0;
    }
}

static void show(const char *name, const void *data, size_t size)
{
    unsigned long long hash = 0;
    for (size_t at = 0; at < size; at++)
        hash = hash * 1099511628211u + ((const unsigned char *)data)[at];
    printf("%s %llu\n", name, hash);
}

int main(void)
{
    double *flat = malloc(sizeof square), *rows[N], *lower[N];
    if (!flat)
        return 1;
    for (int empty = 100; empty <= N; empty += N - 100) {
        fill(flat, N * N, 0);
        fill(side, N, 0);
        for (int i = 0; i < N; i++) {
            order[i] = i;
            if (empty < N)
                flat[i * N + empty] = 0;
        }
        memcpy(square, flat, sizeof square);
        for (int i = 0; i < N; i++) {
            memcpy(augmented[i], square[i], sizeof square[i]);
            augmented[i][N] = side[i];
            rows[i] = square[i];
            lower[i] = other[i];
        }
        printf("sign %d\n", with_permutation(N, flat, order, side));
        show("flat", flat, sizeof square);
        show("order", order, sizeof order);
        show("side", side, sizeof side);
        with_global_indices();
        printf("indices %d %d %d\n", step, row, column);
        show("augmented", augmented, sizeof augmented);
        printf("regular %d\n", with_row_pointers(rows, lower, N));
        show("rows", square, sizeof square);
        show("lower", other, sizeof other);
    }

    /* The checks fail: the right-hand side is the last row, and then two rows are one. */
    fill(flat, N * N, 0);
    printf("sign %d\n", with_permutation(N, flat, order, flat + (N - 1) * N));
    show("overlapping", flat, sizeof square);
    memcpy(square, flat, sizeof square);
    rows[N - 2] = rows[N - 5];
    printf("regular %d\n", with_row_pointers(rows, lower, N));
    show("shared", square, sizeof square);

    fill(flat, N * N, 0);
    with_helpers(&(Matrix){N - 4, N, flat});
    show("helpers", flat, sizeof square);

    fill(flat, N * N, N + 1);
    memcpy(square, flat, sizeof square);
    for (int i = 0; i < N * N; i++)
        narrow[i] = (float)flat[i];
    counted_from_one(N, narrow);
    show("narrow", narrow, sizeof narrow);
    substitute_backwards(N, N - 9, square, flat);
    show("sides", flat, sizeof square);
    invert(N, square, other);
    show("identity", square, sizeof square);
    show("inverse", other, sizeof other);
    free(flat);
    return 0;
}
