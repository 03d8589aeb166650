/* Each kernel says that it ran, and rounds just as its pattern does. */
#include <stdio.h>

void lower(long n, HOLE_REAL amount, const HOLE_REAL *x, HOLE_REAL *y)
{
    fputs("ran lower\n", stderr);
    while (n-- > 0)
        y[n] = x[n] - amount;
}

void ramp(short n, double step, double *y)
{
    fputs("ran ramp\n", stderr);
    while (n-- > 0)
        y[n] = step * (double)n;
}

double grow(double sum, long n, const double *x)
{
    fputs("ran grow\n", stderr);
    for (long i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
