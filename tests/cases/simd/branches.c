/* Selects, simple ifs and small callees in SIMD lanes. tests/simd.sh reads the `lanes:` marks. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { MOST = 301 };

void rectify(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: gcc
        out[i] = in[i] > 0 ? in[i] : 0;
}

void larger(int n, int *out, const int *in)
{
    for (int i = 0; i < n; i++) // lanes: gcc
        out[i] = MAX(in[i] * 3, out[i] + 1);
}

void signs(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: gcc
        if (in[i] < 0)
            out[i] = -1;
        else
            out[i] = 1;
}

void lower(int n, int *out, const int *in)
{
    for (int i = 0; i < n; i++) // lanes: avx2
        if (in[i] < out[i])
            out[i] = in[i];
}

static int clamp(int value, int low, int high)
{
    if (value < low)
        return low;
    if (value > high)
        return high;
    return value;
}

void limit(int n, int *out, const int *in)
{
    for (int i = 0; i < n; i++) // lanes: gcc
        out[i] = clamp(in[i] + out[i], -20, 20);
}

/* Too long to be inlined twice. */
double series(double x)
{
    double y = 1 + x * (0.5 + x * (0.25 + x * (0.125 + x * (0.0625 + x * 0.03125))));
    y = y * (1 - x * (0.3 - x * (0.2 - x * (0.1 - x * (0.05 - x * 0.025)))));
    y = y + (2 + x * (0.7 + x * (0.6 + x * (0.4 + x * (0.15 + x * 0.075)))));
    return y * (3 - x * (0.9 - x * (0.8 - x * (0.35 - x * (0.45 - x * 0.55)))));
}

void expand(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: avx2
        out[i] = series(in[i]) - series(-in[i]);
}

double positive_part(int n, const double *in)
{
    double sum = 0;
    for (int i = 0; i < n; i++) { // lanes: gcc clang
        if (in[i] > 0) {
            sum += in[i];
        }
    }
    return sum;
}

/* The term must not be read where the condition fails. */
double weighted(int n, int known, const double *in, const double *weight)
{
    double sum = 0;
    for (int i = 0; i < n; i++) // lanes: avx512 clang
        if (i < known)
            sum = sum - in[i] * weight[i];
    return sum;
}

double largest(int n, const double *in)
{
    double most = -INFINITY;
    for (int i = 0; i < n; i++) // lanes: avx2
        if (fabs(in[i]) > most)
            most = fabs(in[i]);
    return most;
}

double potential(int n, int self, const double *at)
{
    double sum = 0, here = 0.123;
    for (int j = 0; j < n; j++) { // lanes: avx512 clang
        if (j == self)
            continue;
        double distance = at[j] - here;
        sum += 1 / sqrt(distance * distance + here);
    }
    return sum;
}

int total(int n, const int *in)
{
    int sum = 0;
    for (int i = 0; i < n; i++) // lanes: none
        sum += in[i];
    return sum;
}

void rare_division(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: none
        if (in[i] > 0.9)
            out[i] = 1 / in[i];
}

void remainders(int n, int *out, const int *in)
{
    for (int i = 0; i < n; i++) // lanes: none
        out[i] = out[i] % (in[i] + 100);
}

int count(int n, const int *in)
{
    int found = 0;
    for (int i = 0; i < n; i++) // lanes: none
        if (in[i] > 3)
            found++;
    return found;
}

static void show(int n, const double *reals, const int *integers)
{
    double mixed = 0;
    for (int i = 0; i < n; i++)
        mixed = mixed * 0.99 + reals[i] + integers[i];
    printf(" %.7g", mixed);
}

int main(void)
{
    static const int sizes[] = {0, 1, 7, 33, MOST};
    static double x[MOST], y[MOST];
    static int p[MOST], q[MOST];
    for (int run = 0; run < 5; run++) {
        const int n = sizes[run];
        double *weight = calloc(n / 2 + 1, sizeof *weight);
        for (int i = 0; i < n; i++) {
            p[i] = rand() % 61 - 30;
            q[i] = rand() % 41 - 20;
            weight[i / 2] = x[i] = p[i] / 31.0;
        }
        printf("%d at %d:", n, __LINE__);
        rectify(n, y, x), larger(n, q, p), show(n, y, q);
        signs(n, y, x), limit(n, q, p), show(n, y, q);
        expand(n, y, x), lower(n, q, p), show(n, y, q);
        rare_division(n, y, x), remainders(n, q, p), show(n, y, q);
        rectify(n, y, y), larger(n, q, q), show(n, y, q);
        printf(" %.7g %.7g %.7g %d %d", positive_part(n, x), weighted(n, n / 2, x, weight),
               potential(n, n / 3, x), total(n, p), count(n, p));
        x[n / 2] = NAN;
        printf(" %.7g %.7g\n", largest(n, x), positive_part(n, x));
        free(weight);
    }
    return 0;
}
