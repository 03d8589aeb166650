/* `serial` wins over any proof. */
#include <stdio.h>
#define N 200

static double a[N][N], b[N][N], c[N][N];

static void only_the_outer_loop(void)
{
#pragma c2omp serial
    for (int i = 0; i < N; i++) /* expect: untouched */
        for (int j = 0; j < N; j++) /* expect: parallel */
            a[i][j] = b[i][j] = (i * 7 + j) % 5;
}

#pragma c2omp serial
static void multiply(void)
{
    for (int i = 0; i < N; i++) /* expect: untouched */
        for (int j = 0; j < N; j++) /* expect: untouched */
            for (int k = 0; k < N; k++) /* expect: untouched */
                c[i][j] += a[i][k] * b[k][j];
}

int main(void)
{
    only_the_outer_loop();
    multiply();
    double sum = 0;
    _Pragma("c2omp serial") for (int i = 0; i < N; i++) /* expect: untouched */
        sum += c[i][i] * c[i][N - 1 - i];
    printf("%.17g\n", sum);
    return 0;
}
