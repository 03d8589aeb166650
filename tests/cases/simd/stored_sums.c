/* Sums beside stores through pointers that are read from memory; clang -O1 could lose lanes. */
#include <stdio.h>

enum { N = 40000 };

typedef struct {
    double *values;
} Vector;

double scale(const Vector *vector, int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++) { /* expect: parallel */
        vector->values[i] *= 2;
        sum += vector->values[i];
    }
    return sum;
}

double drain(double **rows, double *restrict from, int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++) { /* expect: parallel */
        sum += from[i];
        rows[0][i] = 3;
    }
    return sum;
}

double shift(double *values, int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++) { // lanes: gcc clang
        values[i] += 1;
        sum += values[i];
    }
    return sum;
}

int main(int argc, char **argv)
{
    static double a[N], b[N];
    double *rows[] = {a};
    const int n = N - (argc && argv);
    for (int i = 0; i < N; i++)
        a[i] = i % 7, b[i] = i % 5;
    printf("%.1f\n", scale(&(Vector){a}, n));
    printf("%.1f\n", drain(rows, b, n));
    printf("%.1f\n", shift(a, n));
    return 0;
}
