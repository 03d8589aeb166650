// Ways to write a multiply. The values are small integers, so that every order gives the same bits.
#include <stdio.h>
#include <string.h>
#define AT(matrix, r, c) matrix->data[(r) * matrix->columns + (c)]

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

typedef struct {
    size_t rows, columns;
    double *data;
} matrix;

static double x[3000], y[3000], z[3000];
static float xf[40][40], yf[40][40], zf[40][40];
int p, q, r;

static void blas(int m, int n, int depth, double alpha, const double *a, int lda, const double *b,
                 int ldb, double beta, double *c, int ldc)
{
    for (int col = 0; col < n; ++col) // expect: kernel
        for (int row = 0; row < m; ++row) {
            double dot = 0.0;
            for (int l = 0; l < depth; ++l)
                dot += a[row + l * lda] * b[l + col * ldb];
            c[row + col * ldc] = alpha * dot + beta * c[row + col * ldc];
        }
}

static void records(matrix *out, const matrix *left, const matrix *right)
{
    for (size_t i = 0; i < out->rows; i++) // expect: kernel
        for (size_t j = 0; j < out->columns; j++) {
            AT(out, i, j) = 0;
            for (size_t k = 0; k < left->columns; k++)
                AT(out, i, j) = AT(out, i, j) + AT(right, k, j) * AT(left, i, k);
        }
}

static void hoisted(int n, double *c, const double *a, const double *b)
{
    for (int i = 0; i < n; i++) { // expect: kernel
        double *row = c + i * n;
        for (int j = 0; j < n; j++)
            row[j] *= 2;
        for (int k = n - 1; k >= 0; k--) {
            const double factor = a[i * n + k];
            for (int j = 0; j < n; j++)
                row[j] -= factor * b[k * n + j];
        }
    }
}

static void layer(int n, double out[n][n], double in[n][n], double weight[n][n], const double *bias)
{
    int i, j, k;
    double sum;
    for (i = 1; i <= n - 2; i++) // expect: kernel
        for (j = 0; j < n; j++) {
            sum = bias[j];
            for (k = 0; k < n; k++)
                sum = sum + in[i][k] * weight[j][k];
            out[i][j] = sum > 0 ? sum : 0;
        }
}

static void update_block(int n, int half, double *a)
{
    for (int i = half; i < n; i++) // expect: kernel
        for (int j = half; j < n; j++)
            for (int k = 0; k < half; k++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

static void block_scoped(int n, double *c, const double *a, const double *b)
{
    int i;
    for (i = 0; i < n; i++) { // expect: kernel
        int j, k;
        for (j = 0; j < n; j++) {
            c[i * n + j] = 0;
            for (k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
        }
    }
}

static void scaled_last(int n, double *c, const double *a, const double *b)
{
    for (int i = 0; i < n; i++) // expect: kernel
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += (double)*(a + i * n + k) * b[k * n + j];
            c[i * n + j] *= 3;
            c[i * n + j] += 2 * sum;
        }
}

static void reset(const char *name)
{
    for (int i = 0; i < 3000; i++)
        z[i] += 0.0; /* so that -0 and 0 print alike */
    show(name, z, sizeof z);
    for (int i = 0; i < 3000; i++) {
        x[i] = i % 7 - 3;
        y[i] = i % 5 - 1;
        z[i] = i % 3;
    }
}

int main(void)
{
    reset("start");
    blas(33, 35, 37, 2, x, 40, y, 41, 3, z, 42);
    reset("blas");
    blas(33, 35, 37, 2, x, 40, y, 41, 1, z, 5);
    reset("columns that overlap");
    blas(33, 35, 0, 2, x, 40, y, 41, 3, z, 42);
    reset("no depth");
    records(&(matrix){30, 40, z}, &(matrix){30, 50, x}, &(matrix){50, 40, y});
    reset("records");
    records(&(matrix){0, 40, NULL}, NULL, NULL);
    hoisted(45, z, x, y);
    reset("hoisted");
    hoisted(5, z, x, z + 3);
    reset("aliased");
    layer(40, (void *)z, (void *)x, (void *)y, x + 2000);
    reset("layer");
    layer(40, (void *)z, (void *)x, (void *)y, z + 100);
    reset("bias in the output");
    update_block(50, 20, z);
    reset("block");
    block_scoped(41, z, x, y);
    reset("block scoped");
    scaled_last(41, z, x, y);
    reset("scaled last");

    for (p = 0; p < 40; p++)
        for (q = 0; q < 40; q++)
            xf[p][q] = yf[q][p] = (float)((p + 2 * q) % 5);
    for (p = 0; p < 40; p++) // expect: kernel
        for (q = 0; q < 39; q++)
            for (r = 0; r < 38; r++)
                zf[p][q] += xf[p][r] * yf[r][q];
    printf("%d %d %d\n", p, q, r);
    show("float", zf, sizeof zf);
    return 0;
}
