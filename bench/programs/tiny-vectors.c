/* tiny-vectors.c - Trains a linear model of a dozen weights: millions of calls of short loops. */
#include "common.h"

double dot(int n, const double *x, const double *y)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

void add_scaled(int n, double scale, const double *x, double *y)
{
    for (int i = 0; i < n; i++)
        y[i] += scale * x[i];
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 12), samples = argument(argc, argv, 2, 200);
    const int epochs = argument(argc, argv, 3, 70000);
    double *inputs = random_doubles(1, (size_t)samples * n), *wanted = random_doubles(2, samples);
    double *weights = random_doubles(3, n);

    const double start = now();
    for (int epoch = 0; epoch < epochs; epoch++)
        for (int s = 0; s < samples; s++) {
            const double error = wanted[s] - dot(n, weights, inputs + s * n);
            add_scaled(n, 1e-6 * error, inputs + s * n, weights);
        }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n, weights[e]);
    free(inputs);
    free(wanted);
    free(weights);
    return 0;
}
