// Loops that look like elimination, but use elements that a row operation would still owe.
// fp: exact
#include <math.h>
#include <stdio.h>

enum { N = 131 };

static double a[N][N], trace;
static double *rows[N];

static void searches_all_that_is_left(void)
{
    for (int k = 0; k < N - 1; k++) { // expect: no-kernel
        for (int i = k; i < N; i++)
            trace += a[i][i];
        for (int i = k + 1; i < N; i++) {
            const double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < N; j++)
                a[i][j] -= factor * a[k][j];
        }
    }
}

static void reads_its_new_row(void)
{
    for (int k = 0; k < N - 1; k++) // expect: no-kernel
        for (int i = k + 1; i < N; i++) {
            const double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < N; j++)
                a[i][j] -= factor * a[k][j];
            trace += a[i][N - 1];
        }
}

static void changes_the_pivot_row_meanwhile(void)
{
    for (int k = 0; k < N - 1; k++) // expect: no-kernel
        for (int i = k + 1; i < N; i++) {
            const double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < N; j++)
                a[i][j] -= factor * a[k][j];
            a[k][N - 1] *= 0.99;
        }
}

static void keeps_the_old_pivot_row(void)
{
    for (int k = 0; k < N - 2; k++) { // expect: no-kernel
        double *top = rows[k];
        rows[k] = rows[k + 1];
        rows[k + 1] = top;
        for (int i = k + 2; i < N; i++) {
            const double factor = rows[i][k] / 50;
            for (int j = k + 1; j < N; j++)
                rows[i][j] -= factor * top[j];
        }
    }
}

static void reads_a_finished_column_of_whole_rows(void)
{
    for (int k = 0; k < N - 1; k++) // expect: no-kernel
        for (int i = k + 1; i < N; i++) {
            const double factor = a[i][k] / a[k][k];
            trace += a[i][0];
            for (int j = 0; j < N; j++)
                a[i][j] -= factor * a[k][j];
        }
}

static void updates_twice(void)
{
    for (int k = 0; k < N - 1; k++) // expect: no-kernel
        for (int i = k + 1; i < N; i++) {
            const double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < N; j++) {
                a[i][j] -= factor * a[k][j];
                a[i][j] += 0.25 * a[k][j];
            }
        }
}

static void has_wider_factors(float *b)
{
    for (int k = 0; k < N - 1; k++) // expect: no-kernel
        for (int i = k + 1; i < N; i++) {
            const double factor = (double)b[i * N + k] / b[k * N + k];
            for (int j = k + 1; j < N; j++)
                b[i * N + j] -= factor * b[k * N + j];
        }
}

/* Here the check fails, as each row runs on into the next. */
void with_stride(double *b, int n, int stride)
{
    for (int k = 0; k < n - 1; k++)
        for (int i = k + 1; i < n; i++) {
            const double factor = b[i * stride + k] / 1000;
            for (int j = k + 1; j < n; j++)
                b[i * stride + j] -= factor * b[k * stride + j];
        }
}

static void show_and_fill(void)
{
    double sum = trace;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            sum = sum * 0.999 + a[i][j];
            a[i][j] = (i == j ? N : 0) + sin(i * 3 + j * j);
        }
    printf("%a\n", sum);
}

int main(void)
{
    static void (*const nests[])(void) = {
        searches_all_that_is_left,       reads_its_new_row,
        changes_the_pivot_row_meanwhile, keeps_the_old_pivot_row,
        updates_twice,                   reads_a_finished_column_of_whole_rows};
    static float narrow[N * N];
    static double flat[N * N];
    for (int i = 0; i < N; i++)
        rows[i] = a[i];
    for (size_t i = 0; i < sizeof nests / sizeof *nests; i++) {
        show_and_fill();
        nests[i]();
    }
    show_and_fill();
    for (int i = 0; i < N * N; i++)
        narrow[i] = (float)(flat[i] = a[i / N][i % N]);
    has_wider_factors(narrow);
    with_stride(flat, N, N - 40);
    printf("%a %a\n", narrow[N * N - 2], flat[N * (N - 40)]);
    return 0;
}
