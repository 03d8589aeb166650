// Values that are wider than a kernel's elements, and a target that is narrower.
// rules: kernels/corners
// tolerance: 1e-6
// must-run: lower grow ramp
#include <stdio.h>
#define N 4

static float x[N] = {1, 2, 3, 4}, y[N];
static double line[40000];

static int same(int n)
{
    return n;
}

static void shift(double start, double end)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = x[i] + end - start;
    printf("%f %f\n", y[0], y[N - 1]);
}

static float sum_from(float sum)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        sum += x[i];
    return sum;
}

static void draw(double step, int n)
{
    for (int i = 0; i < same(n); i++) /* expect: kernel */
        line[i] = step * i;
    printf("%f\n", line[N - 1]);
    for (int i = 0; i < 40000; i++) /* too many for the kernel's count */
        line[i] = step * i;
    printf("%f\n", line[39999]);
}

int main(void)
{
    shift(1e9, 1e9 + 8);
    printf("%f %f\n", sum_from(1), sum_from(-1));
    draw(0.5, N);
    return 0;
}
