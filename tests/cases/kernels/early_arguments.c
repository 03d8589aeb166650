// A kernel's arguments are evaluated before it runs, even those that the loop might never reach.
// rules: kernels/corners
// must-run: cap
#include <stdio.h>

enum { N = 6 };
static double x[N] = {1, 2, 3, 4, 5, 6}, y[N];

static void cap_all(int high, int divisor, const double *pointer)
{
    for (int i = 0; i < N; i++) /* expect: kernel */
        y[i] = x[i] > high ? 2.0 * high : x[i];
    printf("%g\n", y[N - 1]);
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        y[i] = x[i] > high ? high / divisor : x[i];
    printf("%g\n", y[N - 1]);
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        y[i] = x[i] > high ? *pointer : x[i];
    printf("%g\n", y[N - 1]);
}

int main(int argc, char **argv)
{
    (void)argv;
    cap_all(3 + argc, 2, x);
    cap_all(9 + argc, argc - 1, NULL);
    return 0;
}
