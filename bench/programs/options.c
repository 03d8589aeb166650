/* options.c - Prices European calls by the Black-Scholes formula, through small pure functions. */
#include "common.h"

#include <math.h>

/* A logistic curve that is close to the normal distribution. */
static double normal_below(double x)
{
    return 1 / (1 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

static double call_price(double spot, double strike, double years, double rate, double volatility)
{
    const double deviation = volatility * sqrt(years);
    const double upper = (log(spot / strike) + rate * years) / deviation + deviation / 2;
    return spot * normal_below(upper) -
           strike * exp(-rate * years) * normal_below(upper - deviation);
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 400000), scenarios = argument(argc, argv, 2, 20);
    double *spot = allocate(count, sizeof *spot), *strike = allocate(count, sizeof *strike);
    double *years = allocate(count, sizeof *years), *value = random_doubles(1, count);
    for (int i = 0; i < count; i++) {
        spot[i] = 80 + 40 * noise(2, i);
        strike[i] = 80 + 40 * noise(3, i);
        years[i] = 0.5 + 2 * noise(4, i);
    }

    const double start = now();
    for (int scenario = 0; scenario < scenarios; scenario++) {
        const double volatility = 0.2 + 0.01 * scenario;
        /* by hand: omp parallel for */
        for (int i = 0; i < count; i++)
            value[i] += call_price(spot[i], strike[i], years[i], 0.03, volatility) / scenarios;
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, value[e]);
    free(spot);
    free(strike);
    free(years);
    free(value);
    return 0;
}
