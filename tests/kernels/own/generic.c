#include <stdio.h>

void axpy(long n, HOLE_REAL alpha, const HOLE_REAL *x, long x_stride, HOLE_REAL *y, long y_stride)
{
    fprintf(stderr, "ran axpy%d\n", (int)sizeof alpha);
    while (n-- > 0)
        y[n * y_stride] += alpha * x[n * x_stride];
}
