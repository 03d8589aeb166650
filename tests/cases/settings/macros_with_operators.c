// The source uses each macro whole, so a build may define it with no parentheses. The bounds,
// sizes and checks that are added must then do as well.
// also-build: -DN=35<<1 -DSHIFT=1<<2 -DSCALE=1.5+1
#include <stdio.h>

#ifndef N
#define N 64
#endif
#ifndef SHIFT
#define SHIFT 5000
#endif
#ifndef SCALE
#define SCALE 2.0
#endif

static double a[N][N], b[N][N], c[N][N], line[10000];

static void multiply(int n, const double *x, const double *y, double *restrict z)
{
    const double scale = SCALE;
    for (int i = 0; i < N; i++) // expect: kernel
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                z[i * n + j] += scale * x[i * n + k] * y[k * n + j];
}

int main(void)
{
    static double x[(N) * (N)], y[(N) * (N)], z[(N) * (N)];
    for (int i = 0; i < N; i++) // expect: parallel
        for (int j = 0; j < N; j++) {
            a[i][j] = x[i * (N) + j] = (i + 2 * j) % 7;
            b[i][j] = y[i * (N) + j] = (3 * i + j) % 5;
        }
    for (int i = 1; i < N; i++) { // expect: kernel
        const double scale = SCALE;
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                c[i][j] += scale * a[i][k] * b[k][j];
    }
    multiply(N, x, y, z);
    for (int i = 0; i < 4000; i++) { // expect: parallel
        const int shift = SHIFT;
        line[i + shift] = line[i] + 1;
    }
    double sum = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            sum += (c[i][j] + 2 * z[i * (N) + j]) * (i + 1);
    printf("%.1f %.1f\n", sum, line[3999]);
    return 0;
}
