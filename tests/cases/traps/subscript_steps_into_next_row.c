/* C forbids it, but programs do step from the end of one row into its neighbour. */
#include <stdio.h>
#define N 64

static void before_the_start(int n, int m, double b[n][m])
{
    for (int i = 1; i < n; i++) /* expect: untouched */
        for (int j = 0; j < m; j++)
            b[i][j] = b[i][j - 1] / 2 + i;
}

static void past_the_end(int n, double (*b)[N])
{
    for (int i = 0; i < n - 1; i++) /* expect: untouched */
        for (int j = 0; j < N; j++)
            b[i][j] = b[i][j + 1] / 2 + i;
}

static void kept_inside(int n, double (*b)[N])
{
    for (int i = 0; i < n; i++) /* expect: parallel */
        for (int j = 0; j < N; j++)
            b[i][j] += j > 0 ? b[i][j - 1] : 1;
    for (int i = 0; i < n; i++) /* expect: parallel */
        for (int j = 0; j < N; j += 2)
            b[i][j] += b[i][j + 1];
    for (int i = 0; i < n; i++) /* expect: parallel */
        for (int j = 0; j < N; j++)
            for (int k = 0; k < j; k++)
                b[i][k] += b[i][j - 1] / N;
}

static void add_strided(int count, const double *from, double *to, int stride)
{
    for (int k = 0; k < count; k++)
        to[k * stride] += from[k * stride] / 2;
}

static void halve(int count, double *data)
{
    for (int k = 0; k < count; k++)
        data[k] = data[k] / 2 + 1;
}

static void through_pointers(int stride, int count, double (*b)[N])
{
    for (int k = 0; k < N - 1; k++)
        add_strided(N - k, &b[k][k], &b[k][k + 1], stride);
    for (int i = 0; i < N - 1; i++)
        halve(2 * count, b[i]);
    for (int i = 1; i < N; i++) /* expect: serial */
        for (int j = 1; j < N - 1; j += 2) {
            double *centre = &b[i][j];
            *centre += centre[-N] / 2;
        }
    for (int i = 0; i < N; i++) /* expect: parallel */
        halve(count, b[i]);
}

int main(int argc, char **argv)
{
    static double b[N][N];
    (void)argv;
    before_the_start(N, N, b);
    if (argc > 1) /* optimizers take this one at its word */
        past_the_end(N, b);
    kept_inside(N, b);
    through_pointers(N, N, b);
    for (int i = 0; i < N; i++)
        printf("%.17g\n", b[i][i]);
    return 0;
}
