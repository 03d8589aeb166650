/* Directives must not cost a loop what it would get without them. */
#include <math.h>
#include <stdio.h>
#define N 400000
#define BODIES 300
static double a[N], b[N], c[N], x[BODIES], y[BODIES], pull[BODIES];

static void passes(int n)
{
#pragma acc parallel loop
    for (int i = 0; i < n; i++) /* expect: restructured "fused" */
        b[i] = 2 * a[i] + c[i];
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        c[i] = a[i] + b[i];
}

static void forces(int count)
{
#pragma acc parallel loop
    for (int i = 0; i < count; i++) {
        double sum = 0;
#pragma acc loop reduction(+:sum)
        for (int j = 0; j < count; j++) { /* expect: kernel */
            const double dx = x[j] - x[i], dy = y[j] - y[i], square = dx * dx + dy * dy + 0.01;
            if (j != i)
                sum += dx / (square * sqrt(square));
        }
        pull[i] = sum;
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < N; i++)
        a[i] = i % 17;
    for (int i = 0; i < BODIES; i++)
        x[i] = i % 13, y[i] = i / 13;
    passes(N - argc);
    forces(BODIES - argc);
    printf("%g %.6f\n", c[N / 2], pull[7]);
    return 0;
}
