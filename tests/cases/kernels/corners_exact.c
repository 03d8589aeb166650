// Where every bit counts, so does the sign of a zero.
// rules: kernels/corners
// fp: exact
// must-run: lower ramp
#include <stdio.h>
#define N 4

static double x[N] = {-0.0, 0.0, 1, -2}, y[N];

static void show(void)
{
    printf("%a %a %a %a\n", y[0], y[1], y[2], y[3]);
}

static void zeros(double step)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = x[i] + step;
    show();
    for (int i = 0; i < N; i++)
        y[i] = x[i];
    show();
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = -step * i;
    show();
    for (int i = 0; i < N; i++)
        y[i] = step * -i;
    show();
}

static void old_sum_first(double sum)
{
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        sum += x[i] * x[i];
    printf("%a\n", sum);
}

int main(void)
{
    old_sum_first(0x1p53);
    zeros(0.1);
    return 0;
}
