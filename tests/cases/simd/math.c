/* Square roots, and the vector math library. */
#include <math.h>
#include <stdio.h>

enum { MOST = 301 };

double *samples, rate = 0.3;

void lengths(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: gcc
        out[i] = sqrt(in[i] + 2);
}

double float_roots(int n, const float *in)
{
    double sum = 0;
    for (int i = 0; i < n; i++) // lanes: gcc clang
        sum += sqrtf(in[i]);
    return sum;
}

void decay(int n, double *out)
{
    for (int i = 0; i < n; i++) // lanes: libmvec
        out[i] = pow(samples[i] + 2, 1.5) * exp(-rate * samples[i]) / log(2.0);
}

void turn(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: libmvec
        out[i] = 3 * sin(in[i]) + pow(cos(in[i]), 2);
}

double entropy(int n, const double *in)
{
    double sum = 0;
    for (int i = 0; i < n; i++) // lanes: libmvec
        sum -= log(in[i] + 2);
    return sum;
}

static double sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

void activate(int n, double *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: libmvec
        out[i] = sigmoid(in[i]);
}

void squash(int n, float *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: libmvec-2.35
        out[i] = 1 + tanhf((float)in[i]);
}

void quantize(int n, int *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: none
        out[i] = 127 * sin(in[i]);
}

void bucket(int n, int *out, const double *in)
{
    for (int i = 0; i < n; i++) // lanes: none
        out[i] = sigmoid(in[i]) >= 0.5;
}

void powers(int n, double *out)
{
    for (int i = 0; i < n; i++) // lanes: none
        out[i] = pow(3, i % 16);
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
    static float z[MOST];
    static int p[MOST];
    samples = x;
    for (int run = 0; run < 5; run++) {
        const int n = sizes[run];
        for (int i = 0, state = 1; i < n; i++)
            x[i] = (state = state * 17 % 101) / 50.0 - 1;
        printf("%d at %d:", n, __LINE__);
        lengths(n, y, x), quantize(n, p, x), show(n, y, p);
        decay(n, y), bucket(n, p, x), show(n, y, p);
        turn(n, y, x), show(n, y, p);
        activate(n, y, x), show(n, y, p);
        powers(n, y), show(n, y, p);
        squash(n, z, x);
        printf(" %.7g %.4g\n", entropy(n, x), float_roots(n, z));
    }
    return 0;
}
