/* Each kernel says that it ran, and is wrong if the conditions of its rule are not met. */
#include <stdio.h>

double dot(int n, const double *x, const double *y)
{
    double sum = 0;
    fputs("ran dot\n", stderr);
    while (n-- > 0)
        sum += x[n] * y[n];
    return sum;
}

void matrix_vector(long rows, long columns, const double *a, const double *x, double *y)
{
    fputs("ran matrix_vector\n", stderr);
    for (long j = 0; j < columns; j++)
        for (long i = 0; i < rows; i++)
            y[i] += a[i * columns + j] * x[j];
}

void five_point(long rows, long columns, double weight, double addend, const double *from,
                long from_row, double *to, long to_row)
{
    fputs("ran five_point\n", stderr);
    for (long i = rows; i-- > 0;)
        for (long j = 0; j < columns; j++) {
            const double *at = from + i * from_row + j;
            to[i * to_row + j] = addend + weight * (at[-1] + at[1] + at[-from_row] + at[from_row]);
        }
}

void raise_to(long n, double least, const double *x, double *y)
{
    fputs("ran raise_to\n", stderr);
    while (n-- > 0)
        y[n] = x[n] > least ? x[n] : least;
}

void map(long n, double (*function)(double), const double *x, double *y)
{
    fputs("ran map\n", stderr);
    while (n-- > 0)
        y[n] = function(x[n]);
}

void ramp(short first, short end, double step, double *y)
{
    fputs("ran ramp\n", stderr);
    for (int i = first; i < end; i++)
        y[i - first] = step * i;
}

void parity(long fours, const unsigned *x, unsigned *bits)
{
    fputs("ran parity\n", stderr);
    for (; fours > 0; fours--, x += 4)
        *bits ^= x[0] ^ x[1] ^ x[2] ^ x[3];
}

/* It negates y for a while. */
void difference(long n, const double *x, double *y, double *z)
{
    fputs("ran difference\n", stderr);
    for (long i = 0; i < n; i++)
        y[i] = -y[i];
    for (long i = 0; i < n; i++)
        z[i] = x[i] + y[i];
    for (long i = 0; i < n; i++)
        y[i] = -y[i];
}

double fold(long n, double *x)
{
    fputs("ran fold\n", stderr);
    for (long i = n - 1; i > 0; i--)
        x[(i - 1) / 2] += x[i];
    return x[0];
}
