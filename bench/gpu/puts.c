/* puts.c - Prices a book of European puts once, by the Black-Scholes formula. */
#include "../programs/common.h"

#include <math.h>

static double above(double x)
{
    return erfc(x / sqrt(2)) / 2;
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 10000000);
    const double rate = 0.03, volatility = 0.25;
    double *spot = random_doubles(1, count), *strike = random_doubles(2, count);
    double *years = random_doubles(3, count), *price = random_doubles(4, count);

    const double start = now();
    for (int i = 0; i < count; i++) {
        const double term = 0.5 + years[i], deviation = volatility * sqrt(term);
        const double asset = 80 + 40 * spot[i], owed = (80 + 40 * strike[i]) * exp(-rate * term);
        const double upper = log(asset / owed) / deviation + deviation / 2;
        price[i] = owed * above(upper - deviation) - asset * above(upper);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, price[e]);
    free(spot);
    free(strike);
    free(years);
    free(price);
    return 0;
}
