// Matrix-vector products keep their order but get wide vectors. A transpose in place gets squares.
#include <stdio.h>

enum { N = 403 };

static double a[N * N], x[N], y[N];

static void by_rows(int rows, int columns, const double *matrix, const double *in, double *out)
{
    for (int i = 0; i < rows; i++) { // expect: restructured "vectors chosen at run time"
        double sum = 0;
        for (int j = 0; j < columns; j++)
            sum += matrix[i * columns + j] * in[j];
        out[i] = sum;
    }
}

static void transposed(int rows, int columns, const double *matrix, const double *in, double *out)
{
    for (int i = 0; i < rows; i++) // expect: restructured "vectors chosen at run time"
        for (int j = 0; j < columns; j++)
            out[j] += matrix[i * columns + j] * in[i];
}

static void row_totals(int n, const double *matrix, double *out)
{
    for (int i = 0; i < n; i++) { // expect: not "vectors chosen at run time"
        double sum = 0;
        for (int j = 0; j < n; j++)
            sum += matrix[i * n + j];
        out[i] += sum;
    }
}

static void mirror(int n, int stride, double *matrix)
{
    for (int i = 0; i < n; i++) // expect: restructured "j moved innermost, 64 at a time; i unrolled"
        for (int j = 0; j < i; j++) {
            const double lower = matrix[i * stride + j];
            matrix[i * stride + j] = matrix[j * stride + i];
            matrix[j * stride + i] = lower;
        }
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int n = argc - 1; n <= N; n += n < 1 ? 1 : 134) {
        for (int e = 0; e < N * N; e++)
            a[e] = e * 31 % 17 - 8, x[e % N] = e % 5, y[e % N] = 0;
        mirror(n, N, a);
        mirror(n, n / 2, a);
        by_rows(n, N, a, x, y);
        transposed(N, n, a, y, x);
        transposed(2, n, a, x, x);
        row_totals(n, a, y);
        double sum = 0;
        for (int e = 0; e < N * N; e++)
            sum += (e % 11 + 1) * (a[e] + (e < N ? x[e] + y[e] : 0));
        printf("%.15g\n", sum);
    }
    return 0;
}
