/* Each kernel says that it ran, and rounds just as its pattern does. */
#include <stdint.h>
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

void halves(long n, const HOLE_REAL *x, HOLE_REAL *y)
{
    fputs("ran halves\n", stderr);
    while (n-- > 0)
        y[n] = x[n] * (HOLE_REAL)(n >> 1);
}

void below(long n, HOLE_REAL limit, const HOLE_REAL *x, HOLE_REAL *y)
{
    fputs("ran below\n", stderr);
    while (n-- > 0)
        y[n] = (HOLE_REAL)(x[n] > 0) < limit;
}

void square(long last, const double *x, double *y)
{
    fputs("ran square\n", stderr);
    for (long i = 0; i <= last; i++)
        y[i] = x[i] * x[i];
}

void invert_all_but_first(long n, const double *x, double *y)
{
    fputs("ran invert_all_but_first\n", stderr);
    y[0] = 1;
    while (--n > 0)
        y[n] = 1 / x[n];
}

void third_of_next(long n, const double *x, double *y)
{
    fputs("ran third_of_next\n", stderr);
    while (n-- > 0)
        y[n] = x[n + 1] / 3;
}

double dot(long n, const double *x, const double *y)
{
    double sum = 0;
    for (long i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

void cap(long n, double high, double instead, const double *x, double *y)
{
    fputs("ran cap\n", stderr);
    for (long i = 0; i < n; i++)
        y[i] = x[i] > high ? instead : x[i];
}
