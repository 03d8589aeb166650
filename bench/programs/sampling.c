/* sampling.c - Prices a European call by Monte Carlo, with normals from the polar method. */
#include "common.h"

#include <math.h>

enum { BATCH = 4096 };

static double uniform(unsigned long *state)
{
    *state = *state * 48271 % 2147483647;
    return (double)*state / 2147483647;
}

int main(int argc, char **argv)
{
    const int batches = argument(argc, argv, 1, 4000);
    const double spot = 100, strike = 95 + argc, drift = 0.01, volatility = 0.2;
    double totals[2] = {0};
    double sum = 0;
    long paths = 0;

    const double start = now();
    /* by hand: omp parallel for reduction(+ : sum, paths) */
    for (int batch = 0; batch < batches; batch++) {
        unsigned long state = 1 + 7919 * (unsigned long)batch;
        for (int pair = 0; pair < BATCH; pair++) {
            const double x = 2 * uniform(&state) - 1, y = 2 * uniform(&state) - 1;
            const double square = x * x + y * y;
            if (square < 1 && square > 0) {
                const double spread = volatility * sqrt(-2 * log(square) / square);
                sum += fmax(spot * exp(drift + spread * x) - strike, 0);
                sum += fmax(spot * exp(drift + spread * y) - strike, 0);
                paths += 2;
            }
        }
    }
    print_seconds_since(start);

    totals[0] = sum;
    totals[1] = (double)paths;
    PRINT_CHECKSUM(e, 2, totals[e]);
    return 0;
}
